from collections import Counter

import pytest
from support import real_file

from tickfolk.formats import cnc


@pytest.mark.parametrize(
    ("folder", "name", "frames", "highest"),
    [
        ("ts_chemspray", "CHEMINF", 404, 176),
        ("ts_globotech", "GTC", 902, 450),
        ("ts_globotech", "GTG", 744, 299),
        ("yr_foresight", "E3", 612, 305),
        ("yr_foresight", "MGGI", 514, 255),
        ("yr_stormtrooper", "infy_gun_hvy_6", 510, 255),
    ],
)
def test_real_soldiers_use_the_frames_that_were_measured(folder, name, frames, highest):
    look = cnc.load(real_file(f"cnc/{folder}"), name)
    used = max(max(track.frames) for clip in look.clips.values() for track in clip.tracks)
    assert (len(look.frames), used) == (frames, highest)
    assert ["webguy.shp" in note for note in look.notes] == [True] * ("Struggle" in look.clips)
    assert look.frames[0].team and look.frames[0].shadow


@pytest.mark.parametrize(
    ("folder", "game", "errors", "warnings"),
    [
        ("ts_stock", "fs", {"absent-sequence": 1}, set()),
        ("ts_chemspray", "ts", {}, {"shot-never-leaves"}),
        ("ts_globotech", "ts", {}, {"duplicate-section", "never-played"}),
        ("yr_foresight", "yr", {}, {"no-sequence", "absent-parent"}),
        ("yr_stormtrooper", "yr", {}, {"frames-in-shadow"}),
        (
            "yr_ce",
            "yr",
            {"trailer-separation": 2},
            {"duplicate-key", "duplicate-section", "unknown-action", "misspelt-key", "wrong-case"},
        ),
    ],
)
def test_real_mods_give_only_their_known_faults(folder, game, errors, warnings):
    path = real_file(f"cnc/{folder}")
    findings = cnc.check(path)
    assert cnc.Mod(path).game.name == game
    assert Counter(f.code for f in findings if f.severity == "error") == errors
    assert {f.code for f in findings if f.severity == "warning"} == warnings
    assert sum(f.code == "not-checked" for f in findings) == 1


@pytest.mark.parametrize(
    ("name", "frames"), [("bigflameguy", 126), ("cheminf", 404), ("crusader", 512), ("templar", 638)]
)
def test_lone_shps_load(name, frames):
    look = cnc.load(real_file(f"cnc/loose/{name}.shp"), palette=real_file("cnc/loose/anim.pal"))
    assert look.clips["default"].frames() == list(range(frames))
    assert look.image(0).getbbox()


def test_an_archive_of_one_member_opens():
    assert cnc.names(real_file("cnc/loose/sounds01.mix")) == []


def test_the_stock_section_fits_a_real_burning_man():
    look = cnc.load(real_file("cnc/loose/bigflameguy.shp"), "flameguy", art=real_file("cnc/ts_stock/art.ini"))
    assert look.clips["death"].frames() == list(range(49, 63))
    assert not any("neutral" in note for note in look.notes)
