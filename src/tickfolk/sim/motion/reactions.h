/* The twin of reactions.py: the same steps in the same order, with a lane for each body of a leaf. */
#ifndef TICKFOLK_REACTIONS_H
#define TICKFOLK_REACTIONS_H
#include <immintrin.h>

typedef __m256i Wholes;
typedef __m256 Singles;
#define WHOLES(value) _mm256_set1_epi32(value)
#define SINGLES(value) _mm256_set1_ps(value)
#define AS_MASK(wholes) _mm256_castsi256_ps(wholes)
#define SINGLE(wholes) _mm256_cvtepi32_ps(wholes)
#define LESS(a, b) _mm256_cmp_ps(a, b, _CMP_LT_OQ)
#define LACKS(wholes, bits) _mm256_cmpeq_epi32(_mm256_and_si256(wholes, WHOLES(bits)), WHOLES(0))
#define DOT(x, y, other_x, other_y) _mm256_add_ps(_mm256_mul_ps(x, other_x), _mm256_mul_ps(y, other_y))
#define WHOLE(v) _mm256_cvttps_epi32(_mm256_min_ps(_mm256_max_ps(v, SINGLES(-268435456.f)), SINGLES(268435456.f)))

/* Four fields of eight rows, turned into a vector for each field. */
static FOR_AVX2 inline void four_fields(const int *const row[8], int first, Wholes *field) {
    Wholes two[4];
    for (int i = 0; i < 4; i++)
        two[i] = _mm256_inserti128_si256(_mm256_castsi128_si256(_mm_loadu_si128((const __m128i *)(row[i] + first))),
                                         _mm_loadu_si128((const __m128i *)(row[i + 4] + first)), 1);
    Wholes low = _mm256_unpacklo_epi32(two[0], two[1]), next_low = _mm256_unpacklo_epi32(two[2], two[3]);
    Wholes high = _mm256_unpackhi_epi32(two[0], two[1]), next_high = _mm256_unpackhi_epi32(two[2], two[3]);
    field[first] = _mm256_unpacklo_epi64(low, next_low), field[first + 1] = _mm256_unpackhi_epi64(low, next_low);
    field[first + 2] = _mm256_unpacklo_epi64(high, next_high), field[first + 3] = _mm256_unpackhi_epi64(high, next_high);
}

static FOR_AVX2 long long react_at_once_avx2(int *rows, const int *lists, long long at, long long count,
                                             long long first, long long lanes, long long fastest, long long storey) {
    enum { X, Y, LAST_X, LAST_Y, RADIUS, ERRAND, PUSH, FLOOR, MOVE_X, MOVE_Y, MODE, SPEED, WIDTH = 16 };
    enum { STEPS_LEFT = 1, STEPS_RIGHT = 2, GIVES_WAY = 8, JOSTLED = 1 << 18, RESTLESS_LEAF = 1 << 8 };
    enum { SQUEEZING = 1, CLOSING = 2, AT_A_GAP = 32, CHASES = 64, MANNER_BITS = 6 };
    const int *row[8], *candidate[65];
    Wholes own[12], its[8], zero = WHOLES(0), lane = _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7);
    for (int i = 0; i < 8; i++) row[i] = rows + (first + i) * WIDTH;
    for (int i = 0; i < 12; i += 4) four_fields(row, i, own);
    Wholes asked = _mm256_cmpgt_epi32(_mm256_and_si256(_mm256_srlv_epi32(WHOLES((int)lanes), lane), WHOLES(1)), zero);

    /* keep_close: a bit for each candidate. */
    Wholes ahead = _mm256_min_epi32(WHOLES((int)fastest), _mm256_slli_epi32(own[RADIUS], 1));
    Wholes reach = _mm256_add_epi32(own[RADIUS], ahead), entry = _mm256_add_epi32(WHOLES((int)first), lane);
    unsigned halves[2][8];
    for (int half = 0; half < 2; half++) {
        Wholes bits = zero;
        for (long long i = count < 32 * half + 32 ? count : 32 * half + 32; i-- > 32 * half;) {
            const int *other = candidate[i] = rows + (size_t)lists[at + i] * WIDTH;
            Singles dx = SINGLE(_mm256_sub_epi32(WHOLES(other[X]), own[X]));
            Singles dy = SINGLE(_mm256_sub_epi32(WHOLES(other[Y]), own[Y]));
            Singles both = SINGLE(_mm256_add_epi32(reach, WHOLES(other[RADIUS])));
            Wholes close = _mm256_castps_si256(LESS(DOT(dx, dy, dx, dy), _mm256_mul_ps(both, both)));
            close = _mm256_andnot_si256(_mm256_cmpeq_epi32(entry, WHOLES(lists[at + i])), close);
            if (storey) {
                Wholes rise = _mm256_abs_epi32(_mm256_sub_epi32(WHOLES(other[FLOOR]), own[FLOOR]));
                close = _mm256_andnot_si256(_mm256_cmpgt_epi32(rise, WHOLES((int)storey)), close);
            }
            bits = _mm256_sub_epi32(_mm256_add_epi32(bits, bits), close);
        }
        _mm256_storeu_si256((Wholes *)halves[half], _mm256_and_si256(bits, asked));
    }
    unsigned long long close[8];
    int counts[8], steps = 0;
    for (int i = 0; i < 8; i++) {
        close[i] = (unsigned long long)halves[1][i] << 32 | halves[0][i];
        counts[i] = (int)_mm_popcnt_u64(close[i]);
        steps = counts[i] > steps ? counts[i] : steps;
    }
    if (!steps) return 0;
    candidate[64] = row[0]; /* for a lane that has run out */
    Wholes many = _mm256_loadu_si256((const Wholes *)counts);

    /* react */
    Wholes x = own[MOVE_X], y = own[MOVE_Y];
    Wholes errand = _mm256_andnot_si256(_mm256_cmpeq_epi32(_mm256_or_si256(x, y), zero), own[ERRAND]);
    Singles headway = DOT(SINGLE(own[LAST_X]), SINGLE(own[LAST_Y]), SINGLE(x), SINGLE(y));
    Singles slow = LESS(_mm256_add_ps(headway, headway), DOT(SINGLE(x), SINGLE(y), SINGLE(x), SINGLE(y)));
    Wholes aside = _mm256_sub_epi32(LACKS(own[MODE], STEPS_LEFT), LACKS(own[MODE], STEPS_RIGHT));
    aside = _mm256_and_si256(aside, _mm256_and_si256(_mm256_castps_si256(slow), _mm256_cmpgt_epi32(many, WHOLES(1))));
    Wholes shift = _mm256_slli_epi32(_mm256_abs_epi32(aside), 1);
    Singles want_x = SINGLE(_mm256_add_epi32(_mm256_srav_epi32(x, shift), _mm256_sign_epi32(y, aside)));
    Singles want_y = SINGLE(_mm256_sub_epi32(_mm256_srav_epi32(y, shift), _mm256_sign_epi32(x, aside)));
    Singles none = SINGLES(0), move_x = want_x, move_y = want_y, out_x = none, out_y = none, left = none;
    Singles share = SINGLES(2);
    Wholes idle = _mm256_cmpeq_epi32(errand, zero), in_the_open = LACKS(errand, AT_A_GAP);
    Wholes not_closing = LACKS(errand, CLOSING), chases = _mm256_and_si256(errand, WHOLES(CHASES));
    Wholes keeps_way = LACKS(own[MODE], GIVES_WAY);
    for (int step = 0; step < steps; step++) {
        for (int i = 0; i < 8; i++) row[i] = candidate[_tzcnt_u64(close[i])], close[i] = _blsr_u64(close[i]);
        four_fields(row, 0, its), four_fields(row, 4, its);
        Wholes outranks = _mm256_cmpgt_epi32(own[PUSH], its[PUSH]);
        Singles heeded = AS_MASK(_mm256_andnot_si256(outranks, _mm256_cmpgt_epi32(many, WHOLES(step))));
        Singles dx = SINGLE(_mm256_sub_epi32(its[X], own[X])), dy = SINGLE(_mm256_sub_epi32(its[Y], own[Y]));
        Singles distance = _mm256_sqrt_ps(DOT(dx, dy, dx, dy));
        Singles inverse = _mm256_div_ps(SINGLES(1), _mm256_max_ps(distance, SINGLES(1)));
        dx = _mm256_mul_ps(dx, inverse), dy = _mm256_mul_ps(dy, inverse);
        Singles gap = _mm256_sub_ps(distance, SINGLE(_mm256_add_epi32(own[RADIUS], its[RADIUS])));
        Singles leaving = _mm256_max_ps(DOT(SINGLE(its[LAST_X]), SINGLE(its[LAST_Y]), dx, dy), none);
        Singles excess = _mm256_sub_ps(DOT(move_x, move_y, dx, dy), _mm256_max_ps(_mm256_add_ps(gap, leaving), none));
        Singles blocks = _mm256_andnot_ps(LESS(excess, SINGLES(1)), heeded);
        Singles overlap = _mm256_and_ps(_mm256_min_ps(gap, none), heeded);

        /* only_queues. Any other case is left to `react`. */
        Wholes stands = _mm256_cmpeq_epi32(_mm256_or_si256(chases, _mm256_or_si256(its[LAST_X], its[LAST_Y])), zero);
        Wholes impatient = _mm256_andnot_si256(_mm256_andnot_si256(stands, in_the_open), not_closing);
        Wholes queues = _mm256_andnot_si256(impatient, LACKS(_mm256_xor_si256(errand, its[ERRAND]), -(1 << MANNER_BITS)));
        queues = _mm256_and_si256(_mm256_blendv_epi8(queues, LACKS(its[ERRAND], SQUEEZING), idle), keeps_way);
        left = _mm256_or_ps(left, _mm256_andnot_ps(AS_MASK(queues), _mm256_or_ps(blocks, LESS(overlap, none))));
        left = _mm256_or_ps(left, _mm256_and_ps(LESS(distance, SINGLES(1)), heeded));

        out_x = _mm256_add_ps(out_x, _mm256_mul_ps(dx, overlap)), out_y = _mm256_add_ps(out_y, _mm256_mul_ps(dy, overlap));
        Singles half = _mm256_blendv_ps(SINGLES(.5f), SINGLES(-.5f), LESS(_mm256_mul_ps(dx, want_y), _mm256_mul_ps(dy, want_x)));
        excess = _mm256_and_ps(excess, blocks);
        Singles side = _mm256_mul_ps(excess, _mm256_and_ps(half, LESS(SINGLES(1), share)));
        share = _mm256_blendv_ps(share, _mm256_mul_ps(share, SINGLES(.5f)), blocks);
        move_x = _mm256_sub_ps(move_x, DOT(dx, dy, excess, side));
        move_y = _mm256_sub_ps(move_y, _mm256_sub_ps(_mm256_mul_ps(dy, excess), _mm256_mul_ps(dx, side)));
    }
    Wholes push_x = WHOLE(_mm256_mul_ps(out_x, SINGLES(.25f))), push_y = WHOLE(_mm256_mul_ps(out_y, SINGLES(.25f)));
    Wholes plain = _mm256_cmpeq_epi32(_mm256_or_si256(aside, _mm256_or_si256(push_x, push_y)), zero);
    int undone = _mm256_movemask_ps(left);
    int jostled = ~(_mm256_movemask_ps(_mm256_and_ps(AS_MASK(plain), LESS(SINGLES(1), share))) | undone) & 255;
    share = _mm256_min_ps(share, SINGLES(1));
    x = _mm256_add_epi32(WHOLE(_mm256_mul_ps(move_x, share)), push_x);
    y = _mm256_add_epi32(WHOLE(_mm256_mul_ps(move_y, share)), push_y);

    /* jostle */
    Singles length = _mm256_sqrt_ps(DOT(SINGLE(x), SINGLE(y), SINGLE(x), SINGLE(y))), most = SINGLE(own[SPEED]);
    Wholes too_fast = _mm256_castps_si256(LESS(most, length));
    share = _mm256_div_ps(most, _mm256_max_ps(length, SINGLES(1)));
    int step_x[8], step_y[8];
    _mm256_storeu_si256((Wholes *)step_x, _mm256_blendv_epi8(x, WHOLE(_mm256_mul_ps(SINGLE(x), share)), too_fast));
    _mm256_storeu_si256((Wholes *)step_y, _mm256_blendv_epi8(y, WHOLE(_mm256_mul_ps(SINGLE(y), share)), too_fast));
    for (unsigned rest = jostled; rest; rest &= rest - 1) {
        int i = _tzcnt_u32(rest), *body = rows + (first + i) * WIDTH;
        body[MOVE_X] = step_x[i], body[MOVE_Y] = step_y[i], body[MODE] = JOSTLED;
    }
    return undone | (jostled ? RESTLESS_LEAF : 0);
}
#endif
