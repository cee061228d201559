import pytest
from formats.cnc.cnc_files import FRAMES, mod, number_shown, numbered_shp, palette, shown, write

from tickfolk.core.errors import TickfolkError
from tickfolk.formats import cnc
from tickfolk.formats.cnc.games import normalise
from tickfolk.formats.cnc.pictures import SOLDIER_FACINGS
from tickfolk.formats.cnc.sequence import Run, sounds_of

TICK = 1000 / 15


@pytest.mark.parametrize(
    ("value", "run"),
    [
        ("8,6", Run(8, 6, 3, "S")),
        ("8, 6, 6, W", Run(8, 6, 6, "W")),
        ("+8,-6,6", Run(8, -6, 6, "S")),
        *((value, Run(8, 2, 3, "S")) for value in ("8 ,6,6", "8.5,6,6", "8h,6,6")),
        *((value, Run(8, 6, 6, "S")) for value in ("8,6,6 ,W", "8,6,6x", "8,6,6,", "8,6,6,w", "8,6,6,W,1")),
        ("8,6,6,W junk", Run(8, 6, 6, "W")),
        ("x,6,6", Run(1, 2, 3, "S")),
        ("8," + " " * 28 + "65,6", Run(8, 6, 3, "S")),
    ],
)
def test_an_entry_is_read_like_scanf_over_the_earlier_fields(value, run):
    assert Run(1, 2, 3, "S").under(value) == run


def test_every_heading_shows_the_block_of_the_documented_formula():
    for heading in range(1 << 16):
        block = 7 - ((((heading + 0x400) >> 11) % 32 + 2) >> 2) % 8
        on_map = heading * 360 / 65536 - 90
        assert SOLDIER_FACINGS.facing(on_map + 45) == block


def test_the_third_field_is_a_stride_and_frames_keep_their_numbers(tmp_path):
    look = cnc.load(mod(tmp_path, {"Walk": "8,3,10"}))
    assert look.clips["walk"].facings == 8
    assert look.clips["walk"].frames(270) == shown(look, "Walk", 270) == [8, 9, 10]
    assert shown(look, "Walk", 0) == [68, 69, 70]
    assert shown(look, "Walk", 45) == [58, 59, 60]
    assert look.clips["Die1"].facings == 1
    assert [number_shown(look, frame) for frame in range(len(look.frames))] == list(range(FRAMES))


def test_a_frame_has_its_shadow_team_colour_and_hotspot(tmp_path):
    look = cnc.load(mod(tmp_path))
    frame = look.frames[3]
    assert (frame.size, frame.hotspot) == ((12, 10), (6, 5))
    assert (frame.shadow.x, frame.shadow.y) == (2, (3 + FRAMES // 2) % 10)
    assert frame.shadow.pixels.ravel().tolist() == [140, 140, 0, 140]
    assert frame.team.within(4, 3, 2, 1).tolist() == [[[0, 0], [243, 255]]]
    assert look.image(3).getpixel((5, 3)) == (243, 0, 0, 255)
    assert look.frames[FRAMES // 2].shadow is None


@pytest.mark.parametrize(("game", "idle_ticks"), [("ts", 1), ("Yuri's Revenge", 3)])
def test_clips_have_the_delays_of_their_game(tmp_path, game, idle_ticks):
    clips = cnc.load(mod(tmp_path), game=game).clips
    delays = {"Ready": 0, "Prone": 6, "Walk": 3, "Crawl": 1, "Die1": 1, "Idle1": idle_ticks}
    assert {name: round(clips[name].durations[0] / TICK) for name in delays} == delays
    assert (clips["Walk"].passes, clips["Die1"].passes, clips["Walk"].timing) == (0, 1, "stage")
    assert "Die4" not in clips


def test_normalised_delays_follow_the_game_speed():
    assert [normalise(3, speed) for speed in range(8)] == [5, 4, 4, 3, 3, 2, 2, 1]
    assert (normalise(0), normalise(10, 0), normalise(10, 7)) == (0, 80, 10)


def test_general_kinds_find_their_actions(tmp_path):
    look = cnc.load(mod(tmp_path, {"Idle2": None}))
    found = {name: look.find(name).name for name in ("stand", "walk", "run", "shoot", "death")}
    assert found == {"stand": "Ready", "walk": "Walk", "run": "Walk", "shoot": "FireUp", "death": "Die1"}
    assert (look.find("idle").play, set(look.find("idle").next)) == ("Ready", {"idle", "Idle1"})


def test_frames_outside_the_file_show_nothing(tmp_path):
    look = cnc.load(mod(tmp_path, {"Die1": "583,3,0", "Die2": "-1,2,0", "Idle1": "2000000000,1,9"}))
    assert look.clips["Die1"].frames() == [583, 584, 585]
    assert shown(look, "Die1") == [583, None, None]
    assert shown(look, "Die2") == [None, 0]
    assert shown(look, "Idle1") == [None]
    assert "Idle1, Die1, Die2 lie outside" in look.notes[0]


def test_an_enormous_count_is_refused_at_its_line(tmp_path):
    with pytest.raises(TickfolkError, match=r"art\.ini:8: Walk has 2,000,000,000 frames"):
        cnc.load(mod(tmp_path, {"Walk": "0,2000000000,1"}))


def test_a_soldier_whose_sequence_is_absent_stands_on_frame_0(tmp_path):
    look = cnc.load(mod(tmp_path, files={"art.ini": "[GI]\nSequence=Gone"}))
    assert look.find("walk").frames() == [0]
    assert "[Gone]" in look.notes[0]


def test_sounds_and_the_shot_are_frame_events(tmp_path):
    look = cnc.load(mod(tmp_path, {"WalkSounds": "1 Step,4 Step"}, art="FireUp=2", md="md"))
    assert look.clips["Walk"].events == {"Step": (1, 4)}
    assert look.clips["FireUp"].events == {"fire": (2,)}
    assert sounds_of("1 A\t2 B 3 C") == ((1, "A"), (2, "B"))


def test_a_lone_shp_plays_every_frame_and_says_where_its_colours_come_from(tmp_path):
    path = write(tmp_path, {"Thing.SHP": numbered_shp(4)}) / "Thing.SHP"
    assert cnc.names(path) == ["Thing"]
    assert "neutral" in cnc.load(path).notes[0]
    write(tmp_path, {"UNITTEM.PAL": palette()})
    assert "unittem.pal is a guess" in cnc.load(path).notes[0]
    look = cnc.load(path, palette=tmp_path / "UNITTEM.PAL")
    assert (list(look.clips), shown(look, "default"), look.notes) == (["default"], [0, 1, 2, 3], ())


def test_a_lone_shp_takes_its_sequence_from_the_art_option(tmp_path):
    mod(tmp_path / "mod", files={"other.shp": numbered_shp(100)})
    look = cnc.load(tmp_path / "mod/other.shp", art=tmp_path / "mod/art.ini")
    assert shown(look, "Crawl", 270) == [86, 87, 88, 89, 90, 91]
    assert shown(look, "Die1")[0] is None
