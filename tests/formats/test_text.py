"""Bytes to text. The names in these samples are model-written."""

import pytest
import screens
from formats.cnc.cnc_files import mix, numbered_shp, write
from hypothesis import example, given, settings
from hypothesis import strategies as st
from support import real_file

from tickfolk.formats import cnc
from tickfolk.formats.cnc.ini_file import read_ini
from tickfolk.formats.files import decode

NAMES = {
    "cp1252": ["Café", "Déjà vu", "Œil", "Señor", "Große Kanone", "5 €", "Tanya\u2019s dog", "Caçador"],
    "cp1251": ["Пехотинец", "Инженер", "Лёгкая пехота", "Огнемётчик", "Танк", "Юрий"],
    # The bytes of the first are valid UTF-8 too.
    "gbk": ["毛毛", "动员兵", "美国大兵", "狙击手", "警犬", "超時空軍團兵"],
}
EVERY = [name for names in NAMES.values() for name in names]


def rules(names):
    return "".join(f"[E{number}]\r\nName={name}\r\nStrength=125\r\n" for number, name in enumerate(names))


def names_in(data):
    return [block.entries["Name"].value for block in read_ini(data, "").blocks if "Name" in block.entries]


@settings(max_examples=150, derandomize=True, database=None, deadline=None)
@given(
    st.text(st.characters(exclude_categories=["Cc", "Cs"])).filter(lambda text: not text.startswith("\ufeff"))
)
@example("# coding: cp1252\nname = 'é'")
@example('<?xml version="1.0" encoding="ISO-8859-1"?><map name="é"/>')
@example("#" * 300_000 + "é")
def test_unicode_is_never_misread(text):
    assert decode(text.encode()) == decode(text.encode("utf-8-sig")) == text
    assert decode(text.encode("utf-16")) == decode(f"\ufeff{text}".encode("utf-16-be")) == text


@pytest.mark.parametrize("form", ["{}", "Zo{}", 'name = "a{}b"\n', "[A]\nk={}\n\x1a"])
def test_one_accented_letter_is_windows_1252(form):
    for letter in bytes(range(0x80, 0x100)).decode("cp1252", "ignore"):
        assert decode(form.format(letter).encode("cp1252")) == form.format(letter)
        assert names_in(rules([f"a{letter}b"]).encode("cp1252")) == [f"a{letter}b"]


def test_a_mark_before_windows_1252_is_dropped():
    assert decode(b"\xef\xbb\xbfk = 'Zo\xeb \x81'") == "k = 'Zoë \ufffd'"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_head_may_end_within_a_character(encoding):
    for cut in (1, 2, 3):
        assert decode('{"frames": "é🔻'.encode(encoding)[:-cut]).startswith('{"frames": "é')


@pytest.mark.parametrize("encoding", NAMES)
def test_a_mod_shows_its_names(encoding):
    assert names_in(rules(NAMES[encoding]).encode(encoding)) == NAMES[encoding]
    for name in NAMES[encoding][1:]:
        assert names_in(rules([name]).encode(encoding)) == [name]


@pytest.mark.parametrize("encoding", NAMES)
def test_a_few_names_at_the_end_of_a_real_mod(encoding):
    data = real_file("cnc/ts_globotech/rules.ini").read_bytes() + b"\n"
    assert names_in(data + rules(NAMES[encoding][:3]).encode(encoding))[-3:] == NAMES[encoding][:3]


@pytest.mark.parametrize("stray", [b"; caf\xe9", b"\x81", b"\x1a", bytes(60), b"Cost=5\xa0"], ids=len)
def test_a_stray_byte_loses_no_line(stray):
    assert len(names_in(rules(EVERY).encode() + stray)) == len(EVERY)
    assert names_in(rules(NAMES["cp1252"]).encode("cp1252") + stray) == NAMES["cp1252"]


def test_a_line_that_is_cut_within_a_character_spoils_only_that():
    assert names_in(rules(["a" + "兵" * 200, "Zoë"]).encode()) == ["a" + "兵" * 168 + "\ufffd", "Zoë"]


@pytest.mark.parametrize(("encoding", "said"), [("gbk", "GBK"), ("cp1251", "Windows-1251"), ("cp1252", None)])
def test_check_states_a_guessed_code_page(tmp_path, encoding, said):
    write(tmp_path, {"rules.ini": (rules(NAMES[encoding]) + "[InfantryTypes]\n1=E0").encode(encoding)})
    notes = [(note.line, said in note.message) for note in cnc.check(tmp_path) if note.code == "code-page"]
    assert notes == ([(2, True)] if said else [])


@pytest.mark.parametrize(("encoding", "name"), [("gbk", "动员兵"), ("cp1251", "танк"), ("utf-8", "zoë")])
def test_an_archives_members_are_found_by_such_names(tmp_path, encoding, name):
    members = {f"{name}.shp": numbered_shp(2)}
    write(tmp_path, {"a.mix": mix(members, listed=True, encoding=encoding)})
    assert cnc.names(tmp_path) == [name]
    write(tmp_path, {"art.ini": f"[A]\nImage={name}\nLoopCount=1".encode(encoding)})
    assert len(cnc.load(tmp_path, "A").frames) == 2


def test_ascii_files_need_no_detector():
    code = "import sys, tickfolk as tf; tf.load('knight'); tf.load_kind('guard'); print('chardet' in sys.modules)"
    assert screens.python("-c", code).strip() == "False"
