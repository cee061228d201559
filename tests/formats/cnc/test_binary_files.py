import random
import struct
import sys
from contextlib import suppress

import pytest
from formats.cnc.cnc_files import coded, mix, numbered_shp, palette, raw_shp, write
from support import real_file

from tickfolk.core.errors import TickfolkError
from tickfolk.formats import cnc
from tickfolk.formats.cnc.mix import Mix, member_id
from tickfolk.formats.cnc.palette import read_palette
from tickfolk.formats.cnc.shp import read_shp
from tickfolk.formats.cnc.store import span_of

ROWS = [[5, 0, 0, 6], [0, 0, 0, 0], [0, 7, 8, 9]]


@pytest.mark.parametrize("flags", [0, 1, 2, 3])
def test_every_type_of_frame_decodes(flags):
    data = coded(ROWS) if flags & 2 else b"".join(map(bytes, ROWS))
    shp = read_shp(raw_shp([None, (1, 2, 4, 3, flags, data)]), "a.shp")
    assert (shp.indices(0).size, shp.indices(1).tolist()) == (0, ROWS)


def test_rows_are_clamped_to_the_width():
    data = coded([[1, 0, 0, 0, 0, 0], [2, 3, 4, 5, 6], [7]]) + b"\x04\x00\x08\x00"
    shp = read_shp(raw_shp([(0, 0, 3, 4, 3, data)]), "a.shp")
    assert shp.indices(0).tolist() == [[1, 0, 0], [2, 3, 4], [7, 0, 0], [8, 0, 0]]


def test_an_shp_cut_anywhere_is_refused_by_name():
    whole = numbered_shp(3)
    for length in range(len(whole)):
        with pytest.raises(TickfolkError, match=r"^a\.shp: The SHP is cut off"):
            read_shp(whole[:length], "a.shp")


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"\x05\x00" + numbered_shp(1)[2:], "older format"),
        (raw_shp([]), "claims 0 frames"),
        (raw_shp([(0, 0, 30000, 30000, 3, b"xx")]), "900,000,000 pixels"),
        (raw_shp([(0, 0, 2, 2, 3, bytes(8))]), "frame 0 has no picture"),
    ],
)
def test_a_damaged_shp_is_refused(data, words):
    with pytest.raises(TickfolkError, match=words):
        read_shp(data, "a.shp")


def test_scrambled_files_load_or_are_refused_and_check_agrees(tmp_path):
    dice = random.Random(1)
    whole = {"a.shp": numbered_shp(4), "a.mix": mix({"a.shp": numbered_shp(4)}, listed=True)}
    outcomes = set()
    for trial in range(300):
        name = "a.shp" if trial % 2 else "a.mix"
        data = bytearray(whole[name])
        for _ in range(2):
            data[dice.randrange(len(data))] = dice.randrange(256)
        path = write(tmp_path / name[2:], {name: bytes(data)}) / name
        loaded = False
        with suppress(TickfolkError):
            loaded = bool(cnc.load(path).frames)
        outcomes.add(loaded)
        if name == "a.shp":
            assert loaded == (not cnc.check(path))
    assert outcomes == {True, False}


def test_palette_values_widen_to_8_bits():
    colours = read_palette(bytes([63, 32, 1]) * 256, "a.pal")
    assert colours[200].tolist() == [255, 130, 4]


@pytest.mark.parametrize(("data", "words"), [(palette()[1:], "767 bytes"), (b"\x40" * 768, "Colour 0")])
def test_a_damaged_palette_is_refused(data, words):
    with pytest.raises(TickfolkError, match=rf"^a\.pal: .*{words}"):
        read_palette(data, "a.pal")


def test_member_ids_match_the_known_ones():
    names = ("cheminf.shp", "UnitTem.pal", "e1.shp", "local mix database.dat")
    assert [member_id(name) for name in names] == [0x0678AC5D, 0x63DA7359, 0x30739919, 0x366E051F]


@pytest.mark.parametrize("old_style", [False, True])
def test_an_archive_is_known_by_content(tmp_path, old_style):
    path = write(tmp_path, {"pack.bin": mix({"a.shp": numbered_shp(2)}, listed=True, old_style=old_style)})
    assert cnc.claims(path / "pack.bin")
    assert cnc.names(path / "pack.bin") == ["a"]


def test_a_cut_off_archive_is_refused_by_name(tmp_path):
    whole = mix({"a.shp": numbered_shp(1)})
    for length in (0, 5, 15, len(whole) - 1):
        write(tmp_path, {"a.mix": whole[:length]})
        for source in (tmp_path, tmp_path / "a.mix"):
            with pytest.raises(TickfolkError, match=r"a\.mix: The MIX is cut off"):
                cnc.load(source, "a")
            assert [finding.code for finding in cnc.check(source)] == ["damaged-file"]


def test_an_encrypted_archive_opens():
    pytest.importorskip("Crypto")
    archive = Mix(span_of(real_file("cnc/loose/encrypted_sidec02md.mix")))
    assert (len(archive.members), archive.body_size) == (8, 3636652)


def test_without_pycryptodome_an_encrypted_archive_names_the_package(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "Crypto.Cipher", None)
    write(tmp_path, {"a.mix": struct.pack("<I", 0x20000) + bytes(200)})
    with pytest.raises(TickfolkError, match="pip install pycryptodome"):
        cnc.load(tmp_path)
    assert [(f.severity, f.code) for f in cnc.check(tmp_path)] == [("warning", "unread-archive")]
