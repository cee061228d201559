from tickfolk.core.widths cimport i64

from tickfolk.core cimport constants as core

cpdef i64 mix(i64 value) noexcept
cpdef i64 stream(i64 seed, i64 number) noexcept
cpdef i64 stride(i64 number) noexcept
cpdef i64 advance(i64 state) noexcept
cpdef i64 below(i64 state, i64 bound) noexcept
