import pytest
from formats.cnc.cnc_files import write
from support import link

from tickfolk.core.errors import TickfolkError
from tickfolk.formats import cnc
from tickfolk.formats.cnc.ini_file import Entry, read_ini
from tickfolk.formats.cnc.section import Section


def sections(data):
    blocks = read_ini(data, "a.ini").blocks
    return {block.name: {key: entry.value for key, entry in block.entries.items()} for block in blocks}


def art(tmp_path, files, **options):
    ini = cnc.Mod(write(tmp_path, files), **options).art
    return {name: {key: ini[name].text(key) for key in ini[name].entries} for name in ini}


def test_lines_are_read_as_the_game_reads_them():
    text = b"early=1\n [ A ] x\n\x01k \t= a=b ;c\nK=2\nempty=\n=v\n#h=1\n//s=2\n[B\nj=\r3\n"
    assert sections(text) == {" A ": {"k": "a=b", "K": "2", "#h": "1", "//s": "2", "j": "3"}}


def test_a_line_is_cut_at_511_bytes():
    assert sections(b"[A]\nk=" + b"x" * 600)["A"]["k"] == "x" * 509


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_every_encoding_and_line_ending_gives_the_same_entries(encoding, ending):
    (block,) = read_ini("[A]\n\nName=Zoë\u2019s\n".replace("\n", ending).encode(encoding), "a.ini").blocks
    assert block.entries == {"Name": Entry("Zoë\u2019s", "a.ini", 3)}


def test_numbers_and_switches():
    def section(value):
        return Section("A", entries={"k": Entry(value, "", 0)})

    integers = {"$FF": 255, "ffh": 255, "12abc": 12, "-3.9": -3, "junk": 0, "4294967295": -1}
    assert {text: section(text).integer("k", 7) for text in integers} == integers
    numbers = {".15": 0.15, "50%": 0.5, "2.5x": 2.5, "nan": 0}
    assert {text: section(text).number("k", 7) for text in numbers} == numbers
    switches = {"Yes": True, "t": True, "10": True, "nope": False, "0": False, "on": None}
    assert {text: section(text).switch("k", None) for text in switches} == switches


def test_repeats_merge_with_the_last_key_winning_and_empty_sections_do_not_exist(tmp_path):
    assert art(tmp_path, {"art.ini": "[A]\na=1\nb=1\n[E]\n[A]\nb=2\nb=3"}) == {"A": {"a": "1", "b": "3"}}


def test_ares_includes_load_after_their_host_each_once(tmp_path):
    files = {
        "artmd.ini": "[#include]\n+=Sub\\ONE.ini\n+=absent.ini\n+=two.ini\n+=three.ini\n[A]\na=0\nb=0\nc=0",
        "sub/one.ini": "[#include]\n1=three.ini\n[A]\nb=1\nc=1",
        "two.ini": "[A]\nc=2\n[B]:[A]\nb=9",
        "three.ini": "[A]\nc=3",
    }
    found = art(tmp_path, files)
    assert (found["A"], found["B"]) == ({"a": "0", "b": "1", "c": "2"}, {"a": "0", "b": "9", "c": "2"})


def test_the_phobos_forms_turn_the_ares_forms_off(tmp_path):
    files = {
        "artmd.ini": "[#include]\n1=a.ini\n[$Include]\n1=p.ini\n[A]\nk=0\n[B]:[A]\nb=1\n[C]\n$Inherits=A",
        "a.ini": "[A]\nares=1",
        "p.ini": "[A]\nk=1",
    }
    found = art(tmp_path, files)
    assert (found["A"], found["B"], found["C"]["k"]) == ({"k": "1"}, {"b": "1"}, "1")


def test_phobos_parents_are_asked_left_to_right_depth_first_even_in_a_circle(tmp_path):
    text = "[C]\n$Inherits=L, R\nown=C\n[L]\n$Inherits=G\nown=L\n[G]\n$Inherits=C\nx=G\n[R]\nx=R\ny=R"
    assert art(tmp_path, {"artmd.ini": text})["C"] == {"$Inherits": "L, R", "own": "C", "x": "G", "y": "R"}


def test_tiberian_sun_has_no_extensions(tmp_path):
    assert art(tmp_path, {"art.ini": "[A]\na=1\n[B]:[A]\nb=1"}, game="ts")["B"] == {"b": "1"}
    assert "ignored-extension" in [finding.code for finding in cnc.check(tmp_path, game="ts")]


def test_an_include_circle_is_refused_by_name(tmp_path):
    write(tmp_path, {"artmd.ini": "[#include]\n1=a.ini", "a.ini": "[#include]\n1=ARTMD.ini"})
    with pytest.raises(TickfolkError, match=r"a\.ini:2: .*circle: .*artmd\.ini includes .*a\.ini includes"):
        cnc.load(tmp_path)
    assert [f.code for f in cnc.check(tmp_path) if f.severity == "error"] == ["include-circle"]


@pytest.mark.parametrize(
    "name", ["../out.ini", "sub\\..\\..\\out.ini", "{root}/out.ini", "C:out.ini", "link.ini"]
)
def test_no_include_reaches_outside_the_folder(tmp_path, name):
    write(tmp_path, {"out.ini": "[Out]\na=1", "mod/artmd.ini": f"[#include]\n1={name.format(root=tmp_path)}"})
    if name == "link.ini":
        link(tmp_path / "mod/link.ini", tmp_path / "out.ini")
    assert "Out" not in cnc.Mod(tmp_path / "mod").art
    with pytest.raises(TickfolkError, match=r"artmd\.ini:2: .*leads out of the mod's folder"):
        cnc.load(tmp_path / "mod")
