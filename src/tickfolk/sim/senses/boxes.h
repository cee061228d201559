/* The twin of boxes.py. */
#ifndef TICKFOLK_BOXES_H
#define TICKFOLK_BOXES_H
#include <immintrin.h>

static FOR_AVX2 long long sift_avx2(const int *nodes, int *lists, long long first, long long end, long long to,
                                    int left, int top, int right, int bottom, int traits) {
    enum { LEFT, TOP, RIGHT, BOTTOM, TRAITS, FIRST };
    /* The places of the set bits of each number below 16, a byte for each. */
    static const int lanes[16] = {0x0, 0x0, 0x1, 0x100, 0x2, 0x200, 0x201, 0x20100,
                                  0x3, 0x300, 0x301, 0x30100, 0x302, 0x30200, 0x30201, 0x3020100};
    const __m256i lefts = _mm256_set1_epi32(left), rights = _mm256_set1_epi32(right);
    const __m256i tops = _mm256_set1_epi32(top), bottoms = _mm256_set1_epi32(bottom);
    const __m256i wanted = _mm256_set1_epi32(traits);
    for (long long i = first; i < end; i++) {
        const int children = nodes[(size_t)(lists[i] & -8) * 8 + (lists[i] & 7) + 8 * FIRST];
        const __m256i *block = (const __m256i *)nodes + children;
#define FIELD(name) _mm256_loadu_si256(block + name)
        __m256i beside = _mm256_or_si256(_mm256_cmpgt_epi32(FIELD(LEFT), rights), _mm256_cmpgt_epi32(lefts, FIELD(RIGHT)));
        __m256i beyond = _mm256_or_si256(_mm256_cmpgt_epi32(FIELD(TOP), bottoms), _mm256_cmpgt_epi32(tops, FIELD(BOTTOM)));
        __m256i suits = _mm256_cmpeq_epi32(_mm256_and_si256(FIELD(TRAITS), wanted), wanted);
#undef FIELD
        int found = _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_andnot_si256(_mm256_or_si256(beside, beyond), suits)));
        for (int half = 0; half < 8; half += 4) {
            __m128i some = _mm_cvtepu8_epi32(_mm_cvtsi32_si128(lanes[found >> half & 15]));
            _mm_storeu_si128((__m128i *)(lists + to), _mm_add_epi32(some, _mm_set1_epi32(children + half)));
            to += _mm_popcnt_u32(found >> half & 15);
        }
    }
    return to;
}
#endif
