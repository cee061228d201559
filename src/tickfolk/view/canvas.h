/* The twins of canvas.py's loops, on a CHUNK of eight pixels at a time. */
#ifndef TICKFOLK_CANVAS_H
#define TICKFOLK_CANVAS_H
#include <immintrin.h>

#define CHUNK 8 /* these four are constants.py's */
#define TEXEL_SHIFT 24
#define SPOT_SHIFT 16
#define WHITE 0xFFFFFFFFu
#define FRACTION(place) ((int)((place) & ((1 << TEXEL_SHIFT) - 1)))

typedef unsigned int Pixel;
typedef long long Wide;
typedef __m256i Chunk;

#define LANES _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7)
#define EACH(value) _mm256_set1_epi32((int)(value))
#define LOAD(at) _mm256_loadu_si256((const Chunk *)(at))
#define STORE(at, chunk) _mm256_storeu_si256((Chunk *)(at), chunk)
#define SPOT(spot, pitch) (((spot) >> SPOT_SHIFT) * (pitch) + ((spot) & ((1 << SPOT_SHIFT) - 1)))

static inline FOR_AVX2 Chunk first_lanes(Wide count) {
    return _mm256_cmpgt_epi32(EACH(count < 0 ? 0 : count < CHUNK ? count : CHUNK), LANES);
}

/* Even and odd channels, each times a factor of 16 bits. (x + 128) * 257 >> 16 is x / 255, rounded. */
static inline FOR_AVX2 Chunk scaled(Chunk pixels, Chunk for_even, Chunk for_odd) {
    Chunk half = _mm256_set1_epi16(128), inverse = _mm256_set1_epi16(257);
    Chunk even = _mm256_mullo_epi16(_mm256_and_si256(pixels, EACH(0x00FF00FF)), for_even);
    Chunk odd = _mm256_mullo_epi16(_mm256_srli_epi16(pixels, 8), for_odd);
    even = _mm256_mulhi_epu16(_mm256_add_epi16(even, half), inverse);
    odd = _mm256_mulhi_epu16(_mm256_add_epi16(odd, half), inverse);
    return _mm256_or_si256(even, _mm256_slli_epi16(odd, 8));
}

/* `times`, by one byte of each of `factors`. */
static inline FOR_AVX2 Chunk times_byte(Chunk pixels, Chunk factors, int byte) {
    Chunk places = _mm256_setr_epi32(0, 0x40004, 0x80008, 0xC000C, 0, 0x40004, 0x80008, 0xC000C);
    factors = _mm256_shuffle_epi8(factors, _mm256_add_epi32(places, EACH(0x80008000u + 0x10001u * byte)));
    return scaled(pixels, factors, factors);
}

static inline FOR_AVX2 Chunk chunk_over(Chunk pixels, Chunk under) {
    return _mm256_add_epi32(pixels, times_byte(under, _mm256_xor_si256(pixels, EACH(WHITE)), 3));
}

static inline FOR_AVX2 Chunk chunk_inked(Chunk pixels, Pixel tint, Pixel flash) {
    if (tint != WHITE) {
        pixels = scaled(pixels, EACH(tint & 0x00FF00FF), EACH((tint >> 8 & 255) | 0xFF0000));
        pixels = times_byte(pixels, EACH(tint), 3);
    }
    if (!flash) return pixels;
    return _mm256_add_epi32(times_byte(pixels, EACH(~flash), 3), times_byte(EACH(flash), pixels, 3));
}

/* The next `count` texels, or a chunk of them. Nothing beyond the last is read. Gathers are slow on many processors. */
static inline FOR_AVX2 Chunk texels_of(const Pixel *picture, Wide count, Wide stride, Wide u, Wide v, Wide du, Wide dv) {
    if (dv || du < 0 || du > 2 << TEXEL_SHIFT) {
#define TEXEL(i) (i < count ? picture[((v + i * dv) >> TEXEL_SHIFT) * stride + ((u + i * du) >> TEXEL_SHIFT)] : 0)
        return _mm256_setr_epi32(TEXEL(0), TEXEL(1), TEXEL(2), TEXEL(3), TEXEL(4), TEXEL(5), TEXEL(6), TEXEL(7));
    }
    const int *first = (const int *)picture + (v >> TEXEL_SHIFT) * stride + (u >> TEXEL_SHIFT);
    if (du == 1 << TEXEL_SHIFT) return _mm256_maskload_epi32(first, first_lanes(count));
    Chunk places = _mm256_add_epi32(EACH(FRACTION(u)), _mm256_mullo_epi32(LANES, EACH(du)));
    places = _mm256_srli_epi32(places, TEXEL_SHIFT);
    Wide reach = ((FRACTION(u) + (count - 1) * du) >> TEXEL_SHIFT) + 1;
    Chunk some = _mm256_permutevar8x32_epi32(_mm256_maskload_epi32(first, first_lanes(reach)), places);
    if (du < 1 << TEXEL_SHIFT) return some;
    Chunk more = _mm256_permutevar8x32_epi32(_mm256_maskload_epi32(first + CHUNK, first_lanes(reach - CHUNK)), places);
    return _mm256_blendv_epi8(some, more, _mm256_cmpgt_epi32(places, EACH(CHUNK - 1)));
}

static inline FOR_AVX2 void lay_some(Pixel *to, Chunk pixels, Chunk lanes) {
    _mm256_maskstore_epi32((int *)to, lanes, chunk_over(pixels, _mm256_maskload_epi32((int *)to, lanes)));
}

static inline FOR_AVX2 void premultiply_avx2(Pixel *pixels, Wide at, Wide count) {
    Chunk order = _mm256_add_epi8(EACH(0x03000102), _mm256_mullo_epi32(LANES, EACH(0x04040404)));
    for (int *out = (int *)pixels + at; count > 0; count -= CHUNK, out += CHUNK) {
        Chunk bgra = _mm256_shuffle_epi8(_mm256_maskload_epi32(out, first_lanes(count)), order);
        _mm256_maskstore_epi32(out, first_lanes(count), times_byte(_mm256_or_si256(bgra, EACH(0xFF000000)), bgra, 3));
    }
}

static inline FOR_AVX2 void fetch_avx2(Pixel *target, Wide to, Wide count) {
    volatile Wide kept = count; /* GCC drops a function that has no effect but hints */
    for (Wide i = 0, end = kept; i < end; i += 2 * CHUNK)
        _mm_prefetch((const char *)(target + to + i), _MM_HINT_T1);
}

static inline FOR_AVX2 void fill_avx2(Pixel *target, Wide to, Wide count, Pixel pixel) {
    Pixel *out = target + to;
    for (; count >= CHUNK; count -= CHUNK, out += CHUNK)
        STORE(out, pixel >> 24 == 255 ? EACH(pixel) : chunk_over(EACH(pixel), LOAD(out)));
    if (count > 0) lay_some(out, EACH(pixel), first_lanes(count));
}

static inline FOR_AVX2 void stretch_avx2(Pixel *target, Wide to, Wide count, Pixel *source, Wide at, Wide u, Wide du) {
    Pixel *out = target + to, *row = source + at;
    for (; count >= CHUNK; count -= CHUNK, out += CHUNK, u += CHUNK * du)
        STORE(out, texels_of(row, count, 0, u, 0, du, 0));
    if (count > 0) _mm256_maskstore_epi32((int *)out, first_lanes(count), texels_of(row, count, 0, u, 0, du, 0));
}

static inline FOR_AVX2 void sample_avx2(Pixel *target, Wide to, Wide count, Pixel *source, Wide at, Wide stride, Wide u,
                                        Wide v, Wide du, Wide dv, Pixel team, Wide shades, Pixel tint, Pixel flash) {
    for (Pixel *out = target + to; count > 0; count -= CHUNK, out += CHUNK, u += CHUNK * du, v += CHUNK * dv) {
        Chunk pixels = texels_of(source + at, count, stride, u, v, du, dv);
        if (shades) {
            Chunk shade = texels_of(source + at + shades, count, stride, u, v, du, dv);
            pixels = _mm256_add_epi32(pixels, times_byte(EACH(team), shade, 0));
        }
        pixels = chunk_inked(pixels, tint, flash);
        if (count < CHUNK) lay_some(out, pixels, first_lanes(count));
        else STORE(out, chunk_over(pixels, LOAD(out)));
    }
}

static inline FOR_AVX2 void stamp_one(Pixel *out, const Pixel *chunk) {
    __m256 pixels = _mm256_castsi256_ps(LOAD(chunk));
    STORE(out, _mm256_castps_si256(_mm256_blendv_ps(_mm256_castsi256_ps(LOAD(out)), pixels, pixels)));
}

static inline FOR_AVX2 void stamp_avx2(Pixel *target, Wide to, Wide pitch, Pixel *source, Wide at, Wide spots,
                                       Wide count) {
    const Pixel *spot = source + spots, *chunk = source + at;
    for (; count >= 4; count -= 4, spot += 4, chunk += 4 * CHUNK) {
        Wide places[4] = {SPOT(spot[0], pitch), SPOT(spot[1], pitch), SPOT(spot[2], pitch), SPOT(spot[3], pitch)};
        stamp_one(target + (to + places[0]), chunk);
        stamp_one(target + (to + places[1]), chunk + CHUNK);
        stamp_one(target + (to + places[2]), chunk + 2 * CHUNK);
        stamp_one(target + (to + places[3]), chunk + 3 * CHUNK);
    }
    for (; count > 0; count--, spot++, chunk += CHUNK) stamp_one(target + (to + SPOT(*spot, pitch)), chunk);
}

static inline FOR_AVX2 void blend_avx2(Pixel *target, Wide to, Wide pitch, Pixel *source, Wide at, Wide spots,
                                       Wide count, Wide left, Wide right, Pixel team, Wide shades, Pixel tint,
                                       Pixel flash) {
    for (Wide i = 0; i < count; i++, at += CHUNK) {
        Wide x = SPOT(source[spots + i], 0);
        Pixel *out = target + (to + SPOT(source[spots + i], pitch));
        Chunk pixels = LOAD(source + at);
        if (shades) pixels = _mm256_add_epi32(pixels, times_byte(EACH(team), LOAD(source + at + shades), 0));
        pixels = chunk_inked(pixels, tint, flash);
        if (x >= left && x + CHUNK <= right) STORE(out, chunk_over(pixels, LOAD(out)));
        else lay_some(out, pixels, _mm256_andnot_si256(first_lanes(left - x), first_lanes(right - x)));
    }
}

static inline FOR_AVX2 Wide cover_avx2(Pixel *covered, Wide to, Wide beside, Wide shift, Pixel *source, Wide shown,
                                       Wide solid, Wide count) {
    Chunk up = EACH(shift), down = EACH(32 - shift), most = EACH(0); /* `most` and `rows` hold two halves each */
    Chunk rows = _mm256_add_epi32(EACH(0x1FFFF), _mm256_mullo_epi32(LANES, EACH(0xFFFF)));
    for (Wide y = 0; y < count; y += CHUNK, rows = _mm256_add_epi32(rows, EACH(CHUNK * 0xFFFF))) {
        Chunk one = LOAD(covered + to + y), other = LOAD(covered + beside + y), bits = LOAD(source + shown + solid + y);
        Chunk front = _mm256_or_si256(_mm256_srlv_epi32(one, up), _mm256_sllv_epi32(other, down));
        Chunk hidden = _mm256_cmpeq_epi32(_mm256_andnot_si256(front, LOAD(source + shown + y)), EACH(0));
        most = _mm256_max_epu16(most, _mm256_andnot_si256(hidden, rows));
        if (!solid) continue;
        STORE(covered + to + y, _mm256_or_si256(one, _mm256_sllv_epi32(bits, up)));
        STORE(covered + beside + y, _mm256_or_si256(other, _mm256_srlv_epi32(bits, down)));
    }
    __m128i half = _mm_max_epu16(_mm256_castsi256_si128(most), _mm256_extracti128_si256(most, 1));
    half = _mm_max_epu16(half, _mm_srli_si128(half, 8));
    return (Pixel)_mm_cvtsi128_si32(_mm_max_epu16(half, _mm_srli_si128(half, 4)));
}
#endif
