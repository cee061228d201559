import json
import sys

import pytest
from PIL import Image
from support import real_file, tickfolk

import tickfolk as tf


def test_json_gives_the_same_run_with_or_without_a_recording(tmp_path):
    unseen = json.loads(
        tickfolk("demo", "hunters", "--json", "--ticks", 240, "--seed", 3, cwd=tmp_path).stdout
    )
    assert not list(tmp_path.iterdir())
    filmed = tickfolk("demo", "hunters", "--json", "--ticks", 240, "--seed", 3, "--out", tmp_path / "a.png")
    assert json.loads(filmed.stdout) == unseen
    assert (list(unseen), unseen["ticks"], unseen["compiled"]) == (
        ["ticks", "hash", "compiled", "events"],
        240,
        True,
    )
    assert unseen["events"]["shot"] > 0
    assert "100%" in filmed.stderr


def test_uncompiled_says_so_and_gives_the_same_hash():
    compiled, pure = (
        tickfolk("demo", "hunters", "--json", "--ticks", 200, TICKFOLK_PURE=flag) for flag in "01"
    )
    assert json.loads(pure.stdout) == {**json.loads(compiled.stdout), "compiled": False}
    assert ("not compiled" in pure.stderr, compiled.stderr) == (True, "")


@pytest.mark.parametrize(("demo", "ending"), [("crowd", "gif"), ("horde", "webp")])
def test_recordings_move(tmp_path, demo, ending):
    assert (
        tickfolk(
            "demo", demo, "--ticks", 30, "--size", "320x200", "--out", tmp_path / f"a.{ending}"
        ).returncode
        == 0
    )
    film = Image.open(tmp_path / f"a.{ending}")
    assert (film.size, film.n_frames) == ((320, 200), 10)


def test_horde_takes_any_count(tmp_path):
    save = tmp_path / "a.save"
    assert (
        tickfolk("demo", "horde", "--count", 100_000, "--ticks", 2, "--json", "--save", save).returncode == 0
    )
    assert len(tf.World.load(save).actors("chaser")) == 100_000
    assert "from 1 to 1,000,000" in tickfolk("demo", "horde", "--count", 0, "--json").stderr
    assert "--count is for the demo horde" in tickfolk("demo", "crowd", "--count", 5, "--json").stderr


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere a display cannot be taken away")
def test_with_no_display_it_records_says_where_and_overwrites_nothing(tmp_path):
    (tmp_path / "monk.gif").write_text("mine")
    done = tickfolk("run", "monk", "--ticks", 6, "--size", "64x64", cwd=tmp_path)
    assert ("no display" in done.stderr, str(tmp_path / "monk-2.gif") in done.stdout) == (True, True)
    assert ((tmp_path / "monk.gif").read_text(), Image.open(tmp_path / "monk-2.gif").size) == (
        "mine",
        (64, 64),
    )


def test_info():
    (look,) = json.loads(tickfolk("info", "farmer", "--json").stdout)["looks"]
    walk = next(clip for clip in look["clips"] if clip["name"] == "walk")
    assert (walk["facings"], walk["frames"], look["programs"][0]["name"]) == (8, list(range(8, 16)), "idle")
    assert "program idle: stand for 1000-4000 ms" in tickfolk("info", "farmer").stdout


def test_info_lists_a_mods_soldiers():
    looks = json.loads(tickfolk("info", real_file("cnc/ts_globotech"), "--json").stdout)["looks"]
    assert {look["name"]: look["frames"] >= 744 for look in looks}.items() >= {
        "GTG": True,
        "GTC": True,
    }.items()


def test_check_exits_0_1_or_2(tmp_path):
    path = tmp_path / "imp.kind.toml"
    path.write_text("[states.a]\n[states.b]\n")
    warned = tickfolk("check", path)
    assert (warned.returncode, warned.stdout.startswith(f"{path}:2: warning unreachable-state: ")) == (
        0,
        True,
    )
    assert tickfolk("check", path, "--ignore", "x,unreachable-state").stdout == ""
    path.write_text("sped = 1\n[states.a]\nmove = 'wonder'\n")
    failed = tickfolk("check", tmp_path, "--json")
    findings = json.loads(failed.stdout)
    assert (failed.returncode, [(f["line"], f["code"]) for f in findings]) == (
        1,
        [(1, "unknown-key"), (3, "unknown-move")],
    )
    assert list(findings[0]) == ["file", "line", "severity", "code", "message"]
    assert tickfolk("check", tmp_path / "absent").returncode == 2


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["demo", "crwd"], "Did you mean 'crowd'?"),
        (["run", "absent.toml"], "There is no file 'absent.toml'"),
        (["info", "cut.shp"], "cut.shp"),
        (["demo", "hunters", "--out", "a.mp4"], ".gif"),
        (["demo", "hunters", "--out", "absent/a.gif"], "Cannot write"),
        (["demo", "hunters", "--size", "big"], "WIDTHxHEIGHT"),
    ],
)
def test_bad_input_gets_one_line_and_leaves_nothing(tmp_path, arguments, words):
    (tmp_path / "cut.shp").write_bytes(b"\0\0\x10\0\x10\0\x09\0" + bytes(30))
    done = tickfolk(*arguments, cwd=tmp_path)
    assert (done.returncode, done.stderr.count("\n"), words in done.stderr) == (2, 1, True)
    assert [path.name for path in tmp_path.iterdir()] == ["cut.shp"]
