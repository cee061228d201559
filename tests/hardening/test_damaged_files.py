"""A quick, seeded share of what fuzz/run.py does at length."""

from contextlib import suppress

import pytest
from hardening.damage import damaged, with_right_checksums
from hardening.targets import TARGETS
from hypothesis import given, settings
from hypothesis import strategies as st

import tickfolk as tf

TEXTS = (
    "look",
    "kind",
    "scripted-kind",
    "scene",
    "ground",
    "art-ini",
    "rules-ini",
    "map",
    "conf",
    "lua",
    "atlas",
    "starling",
    "libgdx",
    "tmx",
    "tmj",
    "tsx",
    "tx",
)


@pytest.mark.parametrize("name", TARGETS)
def test_a_damaged_file_is_read_or_refused(tmp_path, name):
    target = TARGETS[name]
    sound = target.prepare(tmp_path)
    for data in sound:
        target.read(tmp_path, data)

    @settings(max_examples=15, derandomize=True, database=None, deadline=None)
    @given(st.randoms(use_true_random=True))
    def read(random):
        data = random.choice(sound)
        for _ in range(random.randint(1, 2)):
            data = damaged(data, random)
        with suppress(tf.TickfolkError):
            target.read(tmp_path, with_right_checksums(data))

    read()


@pytest.mark.parametrize("name", TEXTS)
def test_text_reads_the_same_with_a_bom_crlf_or_an_accented_path(tmp_path, name):
    target, accented = TARGETS[name], tmp_path / "forêt d'été 森"
    data = target.prepare(tmp_path)[0]
    plain = target.read(tmp_path, data)
    accented.mkdir()
    target.prepare(accented)
    windows = data.replace(b"\n", b"\r\n")
    assert target.read(accented, data) == plain
    for variant in (b"\xef\xbb\xbf" + data, windows, b"\xef\xbb\xbf" + windows):
        assert target.read(tmp_path, variant) == plain
