/* Which vector instructions this processor has. Only functions marked FOR_AVX2 use them. */
#ifndef TICKFOLK_PROCESSOR_H
#define TICKFOLK_PROCESSOR_H

#if defined(__x86_64__) && defined(__GNUC__)
#define TICKFOLK_AVX2 1
#define FOR_AVX2 __attribute__((target("avx2,bmi,popcnt")))
#include <cpuid.h>
#define ask_processor(leaf, r) __cpuid_count(leaf, 0, r[0], r[1], r[2], r[3])
static inline int saved_registers(void) {
    int low, high;
    __asm__("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return low;
}
#elif defined(_M_X64) && !defined(_M_ARM64EC) && !defined(__clang__)
#define TICKFOLK_AVX2 1
#define FOR_AVX2
#include <intrin.h>
#define ask_processor(leaf, r) __cpuidex(r, leaf, 0)
#define saved_registers() _xgetbv(0)
#else
#define TICKFOLK_AVX2 0
#endif

/* The processor must have it, and the system must save its registers. */
static inline int has_avx2(void) {
#if TICKFOLK_AVX2
    enum { POPCNT = 1 << 23, OSXSAVE = 1 << 27, AVX = 1 << 28, AVX2 = 1 << 5, BMI = 1 << 3, XMM_AND_YMM = 6 };
    int first[4], features[4], more[4];
    ask_processor(0, first);
    ask_processor(1, features);
    if (first[0] < 7 || ~features[2] & (POPCNT | OSXSAVE | AVX) || ~saved_registers() & XMM_AND_YMM) return 0;
    ask_processor(7, more);
    return !(~more[1] & (AVX2 | BMI));
#else
    return 0;
#endif
}
#endif
