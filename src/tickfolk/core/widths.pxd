# The C types of columns and kernels. These match the memoryview formats q, i, I, h and B everywhere.
ctypedef long long i64
ctypedef int i32
ctypedef unsigned int u32
ctypedef short i16
ctypedef unsigned char u8
