import pytest
from formats.cnc.cnc_files import mix, mod, numbered_shp, palette, shown, write

from tickfolk.core.errors import TickfolkError
from tickfolk.formats import cnc
from tickfolk.formats.cnc.sequence import Run

ART = "[GI]\nSequence=S\n[S]\nReady=0,1,1\nWalk=8,2,2\n"


def runs(folder, **options):
    return {name: a.run for name, a in cnc.soldiers(cnc.Mod(folder, **options))["GI"].actions.items()}


@pytest.mark.parametrize(
    ("files", "game"),
    [
        ({"ART.INI": ART}, "ts"),
        ({"art.ini": ART, "ArtFS.ini": "[X]\na=1"}, "fs"),
        ({"artmd.ini": ART}, "yr"),
        ({"art.ini": ART + "Cheer=1,1,0"}, "yr"),
        ({"art.ini": ART + "Cheer=1,1,0", "rules.ini": "[Houses]\n0=GDI"}, "ts"),
        ({"art.ini": ART, "rules.ini": "[Countries]\n0=Americans"}, "ra2"),
        ({"art.ini": ART + "Carry=1,1,0", "rules.ini": "[Countries]\n0=Americans"}, "yr"),
        ({"my soldier.ini": ART + "Panic=1,1,0"}, "yr"),
    ],
)
def test_the_game_is_told_by_names_and_then_by_content(tmp_path, files, game):
    opened = cnc.Mod(write(tmp_path, files))
    assert (opened.game.name, list(cnc.soldiers(opened))) == (game, ["GI"])


def test_the_games_know_21_38_and_42_actions(tmp_path):
    assert [len(runs(mod(tmp_path), game=game)) for game in ("ts", "ra2", "yr")] == [21, 38, 42]


def test_claims_goes_by_content(tmp_path):
    ours = {
        "a.txt": ART,
        "b": "[InfantryTypes]\n1=GI",
        "c.bin": numbered_shp(2),
        "d.ini": ART.encode("utf-16"),
    }
    others = {"e.ini": "[tox]\nsequence=1", "f.png": b"\x89PNG" + bytes(60), "g": bytes(99), "h/i.ini": "x"}
    write(tmp_path, ours | others)
    assert [name for name in [*ours, *others, "h", "absent"] if cnc.claims(tmp_path / name)] == list(ours)
    assert cnc.claims(tmp_path)


def test_an_ini_stands_for_its_folder_and_letter_case_is_free(tmp_path):
    files = {"INI/Art.ini": ART, "INI/Rules.ini": "[InfantryTypes]\n1=GI\n[GI]\nSpeed=4"}
    write(tmp_path, files | {"MIX/ECache05.MIX": mix({"gi.shp": numbered_shp(60), "unittem.pal": palette()})})
    for source in (tmp_path, *(tmp_path / name for name in files)):
        assert shown(cnc.load(source, "gi"), "walk", 270) == [8, 9]


def test_layers_merge_field_by_field(tmp_path):
    later = {"firestrm.ini": "[GI]\nSpeed=9", "artfs.ini": "[GI]\nSequence=New\n[New]\nIdle1=1,2\nWalk=3"}
    mod(tmp_path, files=later)
    merged = runs(tmp_path)
    assert [merged[name] for name in ("Idle1", "Walk", "Up")] == [
        Run(1, 2, 0, "W"),
        Run(3, 6, 6),
        Run(276, 2, 2),
    ]
    assert runs(tmp_path, game="ts")["Walk"] == Run(8, 6, 6)
    write(tmp_path, {"firestrm.ini": "[Other]\nSpeed=9"})
    assert runs(tmp_path)["Walk"] == Run(8, 6, 6)
    (tmp_path / "firestrm.ini").unlink()
    assert runs(tmp_path)["Walk"] == Run(3, 6, 6)


def test_image_in_the_rules_names_the_art_section_and_the_shp(tmp_path):
    mod(tmp_path, more_rules="[InfantryTypes]\n2=TWIN\n[TWIN]\nImage=GI")
    assert cnc.names(tmp_path) == ["GI", "TWIN"]
    assert shown(cnc.load(tmp_path, "twin"), "Die1")[0] == 134


@pytest.mark.parametrize(("swap", "frames"), [("no", 584), ("yes", 600)])
def test_image_in_the_art_needs_art_image_swap(tmp_path, swap, frames):
    rules = f"[General]\nArtImageSwap={swap}"
    mod(tmp_path, art="Image=B", more_rules=rules, md="md", files={"b.shp": numbered_shp(600)})
    assert len(cnc.load(tmp_path).frames) == frames


def test_loose_files_beat_patches_which_beat_the_game(tmp_path):
    def packed(frames):
        return mix({"gi.shp": numbered_shp(frames)})

    write(
        tmp_path / "game",
        {"tibsun.mix": mix({"conquer.mix": packed(30), "local.mix": mix({"art.ini": ART})})},
    )
    (tmp_path / "mod").mkdir()
    found = []
    for files in (
        {},
        {"ecache01.mix": packed(32)},
        {"ecache02.mix": packed(34)},
        {"GI.shp": numbered_shp(36)},
    ):
        found.append(len(cnc.load(write(tmp_path / "mod", files), game_dir=tmp_path / "game").frames))
    assert found == [30, 32, 34, 36]


def test_archives_nest_only_so_deep(tmp_path):
    packed = mix({"gi.shp": numbered_shp(30)})
    for _ in range(12):
        packed = mix({"cache.mix": packed})
    with pytest.raises(TickfolkError, match="nest over 8 deep"):
        cnc.load(write(tmp_path, {"a.mix": packed}), "gi")


def test_a_damaged_archive_that_is_not_needed_is_only_noted(tmp_path):
    assert "bad.mix" in cnc.load(mod(tmp_path, files={"bad.mix": b"junk"})).notes[0]


def test_an_image_name_is_never_a_path(tmp_path):
    write(tmp_path, {"out.shp": numbered_shp(2), "mod/art.ini": "[A]\nRate=900\nImage=../out"})
    with pytest.raises(TickfolkError, match="not here"):
        cnc.load(tmp_path / "mod", "A")


@pytest.mark.parametrize(
    ("name", "options", "words"),
    [
        (None, {}, "There are 2 looks here. Use one of: GI, TWIN"),
        ("TWINE", {}, "Did you mean 'TWIN'"),
        ("SPY", {}, "needs spy.shp, which is not here.*--game-dir"),
        ("GI", {"game": "yuri"}, "There is no game 'yuri'"),
        ("GI", {"game_dir": "nowhere"}, "nowhere: There is no such folder"),
        ("GI", {"palette": "nothing.pal"}, "There is no file 'nothing.pal'"),
    ],
)
def test_refusals_say_what_to_do(tmp_path, name, options, words):
    mod(tmp_path, more_rules="[InfantryTypes]\n2=TWIN\n3=SPY\n[TWIN]\nImage=GI")
    with pytest.raises(TickfolkError, match=words):
        cnc.load(tmp_path, name, **options)


def test_the_rules_side_is_plain_data(tmp_path):
    more_rules = "[Gun]\nDamage=8\nROF=20\nRange=4.5\nWarhead=Fire\n[Fire]\nInfDeath=4\n"
    more_rules += "[AudioVisual]\nIdleActionFrequency=.15\nFlamingInfantry=FLAMEGUY"
    art = "FireUp=2\nFireProne=3\nCrawls=no\nPrimaryFireFLH=80, -5"
    opened = cnc.Mod(mod(tmp_path, art=art, rules="JumpJet=yes", more_rules=more_rules))
    gi, settings = cnc.soldiers(opened)["GI"], cnc.settings(opened)
    assert (gi.strength, gi.speed, gi.jump_jet, gi.crawls, gi.primary_flh) == (
        125,
        None,
        True,
        False,
        (80, -5, 0),
    )
    assert [gi.actions[name].shot_stage for name in ("FireUp", "FireFly", "FireProne", "Up")] == [
        2,
        2,
        3,
        None,
    ]
    assert (gi.actions["Up"].rule.locked, gi.actions["Idle2"].run.compass) == (True, "E")
    assert (gi.primary.damage, gi.primary.range_cells, gi.primary.inf_death) == (8, 4.5, 4)
    assert (settings.idle_ticks, settings.burning_man) == ((67, 270), "FLAMEGUY")
