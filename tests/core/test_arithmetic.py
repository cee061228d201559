import math
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import run_python

from tickfolk.core import angles, fixed, rng
from tickfolk.core.constants import ONE, TURN

offsets = st.integers(-(2**37), 2**37)


@given(st.integers(0, 2**62 - 1) | st.integers(1, 2**31 - 1).map(lambda n: n * n - 1))
def test_square_root_is_exact(n):
    assert fixed.isqrt(n) == math.isqrt(n)


@given(offsets, offsets)
def test_length_holds_across_the_whole_range(dx, dy):
    assert fixed.length(dx, dy) == pytest.approx(math.hypot(dx, dy), rel=1e-8, abs=1)


@given(offsets, offsets)
def test_heading_of_a_vector(dx, dy):
    expected = round(math.degrees(math.atan2(dy, dx)) * ONE)
    assert abs(angles.between(angles.heading_of(dx, dy), expected)) < 0.0002 * ONE


@given(st.integers(-TURN, 2 * TURN), st.integers(0, 2**37))
def test_vector_of_a_heading(heading, distance):
    radians = math.radians(heading / ONE)
    slack = 1 + distance * 3e-6
    assert angles.along_x(heading, distance) == pytest.approx(distance * math.cos(radians), abs=slack)
    assert angles.along_y(heading, distance) == pytest.approx(distance * math.sin(radians), abs=slack)


def test_compass_points_are_exact():
    vectors = [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)]
    assert [angles.heading_of(*v) / ONE for v in vectors] == list(range(0, 360, 45))
    assert [angles.along_x(h * ONE, ONE) for h in (0, 90, 180, 270)] == [ONE, 0, -ONE, 0]


def test_draws_are_even_within_a_stream_and_across_streams():
    state, within = rng.stream(1, 0), Counter()
    for _ in range(60_000):
        state = rng.advance(state)
        within[rng.below(state, 6)] += 1
    across = Counter(rng.below(rng.stream(1, n), 6) for n in range(60_000))
    for counts in (within, across):
        assert sorted(counts) == list(range(6))
        assert all(abs(n - 10_000) < 400 for n in counts.values())


def test_compiled_and_interpreted_agree_on_large_numbers():
    code = """
import random
from tickfolk.core import angles, rng, fixed
r = random.Random(1)
for _ in range(2000):
    a, b = (r.randint(-2**37, 2**37) >> r.randrange(36) for _ in 'ab')
    print(fixed.length(a, b), angles.heading_of(a, b), angles.along_x(a, b), fixed.scale(a, b, abs(a) + 7))
    print(rng.below(rng.stream(abs(a) << 25, abs(b)), abs(b) << 24))
"""
    assert run_python(code, pure=True) == run_python(code, pure=False)
