import pytest
from formats.cnc.cnc_files import number_shown, numbered_shp, palette, shown, write

from tickfolk.core.errors import TickfolkError
from tickfolk.formats import cnc

TICK = 1000 / 15


def animation(folder, keys, frames=6, game="ts"):
    files = {"a.shp": numbered_shp(frames), "b.shp": numbered_shp(2), "anim.pal": palette()}
    art = "[A]\nStart=0\n" + keys.replace(" ", "\n")
    return cnc.load(write(folder, files | {"unittem.pal": palette(), "art.ini": art}), "a", game=game)


def ticks(clip):
    return [round(length / TICK) for length in clip.durations]


@pytest.mark.parametrize(
    ("keys", "frames", "passes"),
    [
        ("", [0, 1, 2, 3, 4, 5], 1),
        ("Start=2 End=3", [2, 3, 4], 1),
        ("Start=4 End=-1", [4, 5, None, None, None, None], 1),
        ("End=0", [0, 1, 2, 3, 4, 5], 1),
        ("End=2 LoopCount=3", [0, 1], 3),
        ("End=2 LoopCount=256", [0, 1], 1),
        ("LoopEnd=3 LoopCount=-1", [0, 1, 2], 0),
        ("Start=2 LoopStart=2 LoopEnd=4 LoopCount=255", [2, 3], 0),
        ("LoopStart=1 LoopEnd=3 LoopCount=3", [0, 1, 2, 1, 2, 1, 2, 3, 4, 5], 1),
        ("Reverse=yes LoopEnd=3", [3, 2, 1], 1),
        ("Reverse=yes End=2 LoopCount=2", [2, 1], 2),
        ("PingPong=yes End=2", [0, 1, 2, 1], 0),
        ("End=2 LoopCount=2 RandomLoopDelay=4,4", [0, 1, None, 0, 1], 1),
        ("End=1 Next=C [C] Image=A Start=1 End=4", [0, 2, 3, 4], 1),
        ("End=3 Next=b [B] Rate=900", [0, 1, 2, 0, 1], 1),
        ("End=2 Next=A", [0, 1], 0),
        ("Rate=901", [0], 1),
    ],
)
def test_timelines(tmp_path, keys, frames, passes):
    look = animation(tmp_path, keys)
    assert (shown(look, "default"), look.clips["default"].passes, list(look.clips)) == (
        frames,
        passes,
        ["default"],
    )


@pytest.mark.parametrize(
    ("keys", "delay"),
    [
        *[("", 1), ("Rate=-1", 1), ("Rate=451", 1), ("Rate=450", 2), ("Rate=0", 0), ("Rate=-5", 0)],
        *[("Rate=90 Normalized=yes", 16), ("RandomRate=220,600", 1), ("Rate=900 RandomRate=450,150", 4)],
    ],
)
def test_delays(tmp_path, keys, delay):
    assert ticks(animation(tmp_path, keys).clips["default"])[0] == delay


def test_a_lead_in_goes_on_to_its_loop_through_a_program(tmp_path):
    look = animation(tmp_path, "LoopStart=3 LoopEnd=5 LoopCount=-1 Report=Hum")
    assert (shown(look, "default"), shown(look, "loop")) == ([0, 1, 2], [3, 4])
    assert (look.find("default").next, look.find("loop").next) == ({"loop": 1}, {})
    assert (look.clips["default"].events, look.clips["loop"].events) == ({"Hum": (0,)}, {})


def test_a_sound_plays_again_only_after_a_pause_or_in_the_next_type(tmp_path):
    assert animation(tmp_path, "End=2 LoopCount=-1 Report=Hum").clips["loop"].events == {}
    keys = "End=2 LoopCount=2 RandomLoopDelay=2,6 Report=Hum Next=B [B] Rate=300 Report=Pop"
    look = animation(tmp_path, keys)
    assert look.clips["default"].events == {"Hum": (0, 3), "Pop": (5,)}
    assert ticks(look.clips["default"]) == [1, 1, 4, 1, 1, 3, 3]
    assert any("2 to 6 ticks" in note for note in look.notes)


def test_shadow_and_an_end_of_0_differ_by_game(tmp_path):
    look = animation(tmp_path, "Shadow=yes", game="yr")
    assert (shown(look, "default"), look.frames[1].shadow.y) == ([0, 1, 2], 4)
    assert animation(tmp_path, "Shadow=yes").frames[1].shadow is None
    assert shown(animation(tmp_path, "End=0", game="yr"), "default") == [0]


def test_translucency_offset_and_palette(tmp_path):
    def alphas(look):
        return [int(frame.body.pixels[0, 0, 3]) for frame in look.frames]

    assert alphas(animation(tmp_path, "Translucent=yes", 5)) == [255, 255, 191, 127, 63]
    assert alphas(animation(tmp_path, "Translucency=50", 2)) == [127, 127]
    frame = animation(tmp_path, "YDrawOffset=-3 AltPalette=yes").frames[0]
    assert (frame.hotspot, frame.team is None) == ((6, 8), False)
    assert animation(tmp_path, "").frames[0].team is None


def test_what_a_look_cannot_do_is_noted(tmp_path):
    notes = " ".join(animation(tmp_path, "Damage=2 TrailerAnim=B Next=Gone").notes)
    assert all(words in notes for words in ("deals damage", "trail of B", "gone.shp is not here"))
    assert "cut off" in animation(tmp_path, "End=2000000000").notes[0]


def test_a_burning_man_runs_falls_and_dies(tmp_path):
    look = animation(tmp_path, "IsFlamingGuy=yes RunningFrames=2 Rate=100", 42)
    assert [shown(look, "run", heading) for heading in (270, 0, 22.4, 22.5)] == [
        [0, 1],
        [12, 13],
        [12, 13],
        [10, 11],
    ]
    assert (shown(look, "death"), ticks(look.clips["death"])) == ([17, 18, 19, 20], [1] * 4)
    assert (ticks(look.clips["run"]), look.clips["run"].timing) == ([3, 3], "stage")
    running, falling = (look.clips[name].frames(90)[0] for name in ("run", "fall"))
    assert number_shown(look, running) == number_shown(look, falling) == 8
    assert (look.frames[running].shadow.y, look.frames[falling].shadow) == ((8 + 21) % 10, None)
    assert cnc.burning_men(cnc.Mod(tmp_path)) == {"A": cnc.BurningMan("A", 2, 42, 0, None)}


def test_a_small_end_cuts_the_death_short(tmp_path):
    assert shown(animation(tmp_path, "IsFlamingGuy=yes RunningFrames=2 End=19", 42), "death") == [17, 18]


def test_a_burning_man_without_running_frames_is_refused(tmp_path):
    with pytest.raises(TickfolkError, match=r"art\.ini:1: A has RunningFrames=0"):
        animation(tmp_path, "IsFlamingGuy=yes")
