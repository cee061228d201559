"""What `check`, `info` and `preview` make of a folder of art."""

import json

import numpy as np
import pytest
from art_files import strip, tags
from formats.cnc.cnc_files import mod, write
from hardening import samples
from painting import blob
from support import refusal
from typer.testing import CliRunner

import tickfolk as tf
from tickfolk.formats import catalog, checks
from tickfolk.tools.cli import app
from tickfolk.tools.preview.page import Page
from tickfolk.tools.preview.sources import looks_of

# A sound file of each sort, in a folder of its own with the picture that it may need.
SOUND = {
    "look/a.look.toml": samples.LOOK,
    "tileset/a.tsx": samples.TILESET,
    "json/a.json": json.dumps(samples.ATLASES[0]),
    "starling/a.xml": samples.STARLING,
    "libgdx/a.atlas": samples.LIBGDX[0],
    "worker/conf": samples.CONF,
    "mod/gi.shp": samples.SHP,
    "gif/a.gif": samples.picture("GIF", "P", 2),
    "hero/walk/0.png": samples.picture(),
    "level/a.json": json.dumps(samples.TMJ),
    "grid/a.map": samples.MAP,
}
BESIDE = {
    f"{folder}/a.png": samples.picture() for folder in ("look", "tileset", "json", "starling", "libgdx")
}
BESIDE |= {
    "level/a.png": samples.picture(),
    "worker/stand.png": samples.picture(),
    "worker/yawn.mng": samples.films()[0],
}


def findings(path, severity):
    return [finding for finding in checks.check(path) if finding.severity == severity]


def command(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture
def everything(tmp_path):
    strip(write(tmp_path, SOUND | BESIDE) / "a.aseprite", 2)
    tf.World(tf.Grid(np.zeros((2, 2), bool))).save(tmp_path / "a.save")
    return tmp_path


def test_a_folder_lists_a_look_of_every_format_and_no_sheet(everything):
    looks = looks_of(everything, None, {})
    assert set(looks) == {
        *("a.aseprite", "look/a", "tileset/a.tsx", "json/a.json", "starling/a.xml", "libgdx/a.atlas"),
        *("worker", "mod/gi", "gif/a.gif", "hero", "level"),
    }
    assert len({load().name for load in looks.values()}) == len(looks)
    assert len(json.loads(command("info", everything, "--json").stdout)["looks"]) == len(looks)
    assert findings(everything, "error") == []


def test_every_format_can_be_found_in_a_folder():
    assert all(known.endings or known.check or "folder" in known.title for known in catalog.FORMATS)


def test_check_of_a_folder_names_every_file_that_is_cut_off(everything):
    names = [name for name in (*SOUND, "a.aseprite", "a.save") if name != "worker/conf"]
    for name in names:
        data = (everything / name).read_bytes()
        (everything / name).write_bytes(
            data[: {"libgdx/a.atlas": -45, "level/a.json": -5}.get(name, len(data) * 2 // 3)]
        )
    assert {finding.file for finding in findings(everything, "error")} >= {str(everything / n) for n in names}


@pytest.mark.parametrize(
    "name", ["a.aseprite", "a.atlas", "a.gif", "a.png", "a.tsx", "a.tmx", "deep/er/a.ase"]
)
def test_check_of_a_folder_names_an_empty_file(tmp_path, name):
    blob(write(tmp_path, {name: b""}))
    assert [finding.file for finding in findings(tmp_path, "error")] == [str(tmp_path / name)]


def test_a_games_other_files_are_no_faults(tmp_path):
    others = {
        "settings.json": '{"frames": [1, 2], "textures": ["a"]}',
        "main.lua": "function love.draw() end",
        "pom.xml": "<project/>",
        "notes.txt": "BMX bikes",
        "README.md": "format = 1\n[sheet]\n",
        "pyproject.toml": "[project]\n[[tool.importlinter.contracts]]\nlayers = []",
        "libs/camera/init.lua": "return require('camera')",
        "server/conf": "port = 80",
        "node_modules/a/conf": "",
        "site/App.tsx": "// The page.\nimport React from 'react';",
        "empty.json": "",
        "colors.ase": b"ASEF\0\1\0\0",
        "venv/pyvenv.cfg": "",
        "venv/cut.png": "",
        ".git/cut.png": "",
    }
    blob(write(tmp_path, others))
    assert (checks.check(tmp_path), list(looks_of(tmp_path, None, {}))) == ([], ["blob"])


@pytest.mark.parametrize(
    ("name", "data", "words"),
    [
        ("a.psd", b"8BPS\0\1", "Photoshop's format is unsupported. Export it as PNG."),
        ("a.png", b"II*\0\0\0", "TIFF is unsupported"),
        ("a.zip", b"PK\3\4", "Unpack it"),
        ("a.scml", b"<spriter_data/>", "Skeletal animation is unsupported"),
        ("a.json", b'{"skeleton": {}}', "its format is unsupported"),
    ],
)
def test_what_is_not_read_is_unsupported_and_not_damaged(tmp_path, name, data, words):
    message = refusal(tf.load, write(tmp_path, {name: data}) / name)
    assert words in message and "damaged" not in message.removeprefix(str(tmp_path))


def test_unsupported_files_in_a_folder_get_a_note_for_each_ending(tmp_path):
    write(tmp_path, {"a.svg": "<svg/>", "parts/b.svg": "<svg/>", "c.xcf": "gimp xcf"})
    assert "Vector art is unsupported" in refusal(tf.load, tmp_path)
    blob(tmp_path)
    svg, xcf = checks.check(tmp_path)
    assert (svg.code, svg.severity, xcf.file) == ("unsupported", "note", str(tmp_path / "c.xcf"))
    assert "1 more .svg file." in svg.message


def test_tags_inside_a_tag_get_a_note(tmp_path):
    marks = [("spin", 1, 2, 0, 3), ("attack", 0, 3, 0, 1), ("same", 0, 3, 0, 1), ("across", 3, 4, 0, 0)]
    strip(tmp_path / "a.aseprite", 5, tags(*marks))
    (note,) = checks.check(tmp_path)
    assert note.message.startswith("The tag 'attack' has 'spin' inside it.")


def test_a_folder_with_an_editors_file_and_its_export_is_one_look(tmp_path):
    strip(write(tmp_path, {"a.json": SOUND["json/a.json"], "a.png": samples.picture()}) / "a.aseprite", 3)
    look = tf.load(tmp_path)
    assert (look.name, len(look.frames), "'a.json'" in look.notes[0]) == ("a", 3, True)
    assert len(tf.load(tmp_path, cell=(8, 8)).frames) == 8


def test_a_tileset_of_a_folders_frames_leaves_them_its_look(tmp_path):
    tiles = "".join(f'<tile id="{n}"><image source="coin{n}.png"/></tile>' for n in (0, 1))
    files = {"a.tsx": f'<tileset name="a" tilewidth="8" tileheight="8">{tiles}</tileset>'}
    write(tmp_path, files | dict.fromkeys(("coin0.png", "coin1.png"), samples.picture()))
    assert (tf.load(tmp_path).find("coin").frames(), tf.load(tmp_path, "a.tsx").name) == ([0, 1], "a")


def test_loose_art_is_listed_beside_look_files(tmp_path):
    blob(tmp_path)
    for name in ("loose", "worn"):
        strip(tmp_path / f"{name}.aseprite", 2)
    write(
        tmp_path,
        {"hero.look.toml": '[sheet]\nimage = "worn.aseprite"', "gem.gif": samples.picture("GIF", "P")},
    )
    assert list(looks_of(tmp_path, None, {})) == ["blob", "hero", "loose.aseprite", "gem.gif"]
    assert tf.load(tmp_path, "loose").name == "loose"


@pytest.mark.parametrize(
    "harm", [lambda path: path.write_bytes(b""), lambda path: path.unlink()], ids=["empty", "remove"]
)
@pytest.mark.parametrize("name", ["loose.aseprite", "blob.look.toml", "a.json", "gem.gif", "hero/walk/0.png"])
def test_a_watched_look_stays_with_its_error_until_its_file_is_back(tmp_path, name, harm):
    def state():
        page.load()
        page.check()
        index = json.loads(page.html().split('<script type="application/json">')[1].split("</script>")[0])
        return {look["key"]: (look["picture"], bool(look["error"])) for look in index["looks"]}

    blob(tmp_path)
    strip(tmp_path / "loose.aseprite", 2)
    write(tmp_path, {"a.json": SOUND["json/a.json"], "gem.gif": SOUND["gif/a.gif"]})
    write(tmp_path, dict.fromkeys(("a.png", "hero/walk/0.png"), samples.picture()))
    page, data = Page(tmp_path, None, {}), (tmp_path / name).read_bytes()
    before, key = state(), name.removesuffix(".look.toml").partition("/")[0]
    harm(tmp_path / name)
    after = state()
    assert {k: after[k] for k in before} == before | {key: (before[key][0], True)}
    assert [name.rpartition("/")[2] in str(error) for error in page.errors] == [True]
    (tmp_path / name).write_bytes(data)
    assert state() == before


def test_a_folder_that_a_stock_look_hides_is_pointed_out(tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path, {"knight/walk/0.png": samples.picture()}))
    assert "write ./knight" in command("info", "knight").stderr
    assert json.loads(command("info", "./knight", "--json").stdout)["looks"][0]["frames"] == 1


@pytest.mark.parametrize("source", [["look"], ["pack"], [".", "pack"]])
def test_a_picture_of_a_folders_look_can_be_written_into_it_again(tmp_path, monkeypatch, source):
    monkeypatch.chdir(write(tmp_path, dict.fromkeys(("pack/walk0.png", "pack/old/a.png"), samples.picture())))
    blob(write(tmp_path, {"look/stray.png": samples.picture()}) / "look")
    for _ in range(2):
        assert command("preview", *source, "--out", f"{source[0]}/out.gif").exit_code == 0
    assert "made from this file" in refusal(command, "preview", "pack", "--out", "pack/walk0.png")


@pytest.mark.parametrize(("title", "encoding"), [("美国大兵", "gbk"), ("Лёгкая пехота", "cp1251")])
def test_info_gives_a_soldiers_name(tmp_path, title, encoding):
    rules = f"[InfantryTypes]\n1=GI\n[GI]\nName={title}\n".encode(encoding)
    folder = mod(tmp_path / "mod", files={"rules.ini": rules})
    assert command("info", folder).stdout.startswith(f"GI ({title}): ")
    assert json.loads(command("info", folder, "gi", "--json").stdout)["looks"][0]["title"] == title
    command("preview", folder, "--cell", "8x8", "--out", tmp_path / "a.html")
    assert json.dumps(title) in (tmp_path / "a.html").read_text("utf-8")
