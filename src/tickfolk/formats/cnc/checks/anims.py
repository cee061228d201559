"""Burning men and ordinary animations."""

from __future__ import annotations

from tickfolk.formats.cnc.animation import Animation, burning_man
from tickfolk.formats.cnc.checks.review import Review, file_name
from tickfolk.formats.cnc.checks.spelling import check_keys
from tickfolk.formats.cnc.games import TICKS_A_MINUTE
from tickfolk.formats.cnc.playback import play
from tickfolk.formats.cnc.sequence import BLOCKS
from tickfolk.formats.cnc.shp import Shp

_KEYS = frozenset(
    (
        *("Rate", "RandomRate", "Normalized", "Start", "End", "LoopStart", "LoopEnd", "LoopCount", "Next"),
        *("RandomLoopDelay", "Reverse", "PingPong", "Report", "Translucent", "Translucency", "TrailerAnim"),
        *("TrailerSeperation", "Damage", "YDrawOffset", "AltPalette", "Image", "Shadow"),
        *("IsFlamingGuy", "RunningFrames"),
    )
)


def check_animation(review: Review, anim: Animation) -> None:
    """Checks one type, and its frames if its SHP is present."""
    art = anim.art
    check_keys(review, art, _KEYS)
    shp = review.image(anim.image)
    if not art and (spelt := review.mod.art.spelling(anim.name)) != anim.name:
        message = (
            f"The rules list {anim.name}, so the game does not find [{spelt}]: letter case matters. "
            "Spell both alike."
        )
        review.add("warning", "wrong-case", review.mod.art[spelt].place(""), message)
    if anim.trailer and not anim.trailer_ticks:
        message = (
            f"[{anim.name}] has a trailer and a TrailerSeperation of 0, so the game divides by zero. "
            "Give TrailerSeperation=1 or more, spelt like that."
        )
        review.add("error", "trailer-separation", art.place("TrailerAnim"), message)
    if anim.running_frames is not None:
        _check_burning_man(review, anim, shp)
    elif not any(anim.delay_ticks) and art.integer("Rate") > TICKS_A_MINUTE:
        message = (
            f"Rate={art.text('Rate')} is above {TICKS_A_MINUTE}, so [{anim.name}] never advances. "
            f"{TICKS_A_MINUTE} is the fastest."
        )
        review.add("warning", "frozen-animation", art.place("Rate"), message)
    elif shp:
        _check_frames(review, anim, shp)


def _check_frames(review: Review, anim: Animation, shp: Shp) -> None:
    playback = play((anim, len(shp)), lambda name: None)
    # Running backwards or to and fro touches the frame after the last, even with the default numbers.
    allowed = len(shp) + (anim.reverse or anim.pingpong)
    frames = [step.frame for step in playback.once + playback.loop if step.frame is not None]
    if min(frames) < 0 or max(frames) >= allowed:
        key = next((key for key in ("End", "LoopEnd", "Start", "LoopStart") if key in anim.art), "")
        message = (
            f"[{anim.name}] reaches frame {min(frames) if min(frames) < 0 else max(frames)}, but "
            f"{file_name(shp.file)} has frames 0 to {len(shp) - 1}, so it shows nothing there. "
            "End= is a number of frames from Start=; LoopStart= and LoopEnd= are frame numbers."
        )
        review.add("warning", "frames-outside", anim.art.place(key), message)


def _check_burning_man(review: Review, anim: Animation, shp: Shp | None) -> None:
    man = burning_man(anim, len(shp) if shp else None)
    place, running = anim.art.place("RunningFrames"), man.running_frames
    run_end = man.start + BLOCKS * running
    if running <= 0:
        fate = "draws frames that are not his" if running else "divides by zero when he runs"
        message = (
            f"[{anim.name}] has a RunningFrames of {running}, so the game {fate}. "
            "Give the number of frames in one of his 8 run cycles."
        )
        review.add("error", "running-frames", place, message)
    elif shp and not (man.death_stages and run_end <= len(shp) // 2):
        half = len(shp) // 2
        fate = "he runs as a shadow or vanishes" if run_end > half else "none is left for his death"
        message = (
            f"RunningFrames={running} takes frames {man.start} to {run_end - 1} of the {half} that "
            f"{file_name(shp.file)} has before its shadows, so {fate}. Lower it, or add frames."
        )
        review.add("error" if run_end > half else "warning", "running-frames", place, message)
    elif man.end is not None and man.end < (len(shp) // 2 if shp else BLOCKS * running + 2):
        message = f"End={man.end} removes [{anim.name}] before his death has played. Remove the key."
        review.add("warning", "death-cut-short", anim.art.place("End"), message)
