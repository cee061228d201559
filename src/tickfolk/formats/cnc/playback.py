"""Plays an animation type by the game's rules, to find every step that it will show."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from tickfolk.core.limits import MAX_FRAMES
from tickfolk.formats.cnc.animation import ENDLESS, Animation
from tickfolk.formats.cnc.games import normalise

Cast = tuple[Animation, int]  # a type, and the frames in its SHP
_State = tuple[str, int, int, int]  # type, stage, direction, passes left


class Step(NamedTuple):
    """`frame` is None during a hidden pause. 0 ticks is for ever."""

    type: str
    frame: int | None
    ticks: int
    sound: str | None = None


@dataclass(frozen=True, slots=True)
class Playback:
    """`once` plays first, then `loop` without end. Either may be empty."""

    once: list[Step]
    loop: list[Step]
    cut: bool = False  # it had neither ended nor repeated after MAX_FRAMES steps


def play(first: Cast, follow: Callable[[str], Cast | None]) -> Playback:
    """`follow` finds the type that a `Next=` names. A random delay or pause is the middle of its range."""
    steps: list[Step] = []
    seen: dict[_State, int] = {}
    for state, step in _steps(first, follow):
        if state in seen:
            # Sound aside, the same state has the same future: a loop may differ from its first pass in that.
            at = seen[state]
            return Playback(steps[:at] if steps[at] == step else steps, [step, *steps[at + 1 :]])
        if len(steps) == MAX_FRAMES:
            return Playback(steps, [], cut=True)
        if state:
            seen[state] = len(steps)
        steps.append(step)
    return Playback(steps, [])


def _steps(cast: Cast, follow: Callable[[str], Cast | None]) -> Iterator[tuple[_State | None, Step]]:
    anim, frames = cast
    stage, direction = (_loop_end(anim, frames), -1) if anim.reverse else (0, 1)
    passes, sound = anim.passes, anim.report
    while True:
        delay = sum(anim.delay_ticks) // 2
        delay = normalise(delay) if anim.normalised else delay
        yield (anim.name, stage, direction, passes), Step(anim.name, anim.start + stage, delay, sound)
        if not delay:
            return
        stage, sound = stage + direction, None
        last = passes == 1
        limit = anim.stages(frames) if last else _loop_end(anim, frames) - anim.start
        if anim.pingpong and (stage >= limit or stage == (0 if last else anim.start)):
            direction = -direction
        elif stage < limit and not (anim.reverse and stage <= anim.start):
            continue
        elif not last:
            passes -= passes != ENDLESS
            stage = _loop_end(anim, frames) if anim.reverse else anim.loop_start - anim.start
            if (pause := sum(anim.pause_ticks) // 2) > 0:
                yield None, Step(anim.name, None, pause)
                sound = anim.report
        elif anim.next and (successor := follow(anim.next)):
            anim, frames = successor
            stage, direction, passes, sound = anim.start, 1, anim.passes, anim.report
        else:
            return


def _loop_end(anim: Animation, frames: int) -> int:
    return anim.stages(frames) if anim.loop_end is None else anim.loop_end
