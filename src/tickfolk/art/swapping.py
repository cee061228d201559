"""Moves the sprites of an Animator over to a newer version of their look."""

from __future__ import annotations

from tickfolk.art import constants as art
from tickfolk.art.animator import Animator
from tickfolk.art.look import Look
from tickfolk.art.sprite import Sprite
from tickfolk.core.limits import MAX_SECONDS


def swap(animator: Animator, old: Look, new: Look) -> None:
    """Sprites keep their settings, attachments and place in a clip; a program starts again.

    `old` stands for `new` from now on. What `new` lacks still plays from the last version that had it.
    """
    library = animator._library
    versions = library.succeed(old, new)
    for sprite in animator:
        if sprite.look in versions and new.find(sprite._node().asked.name):
            _move(sprite, library.node(new, sprite._node().asked.name))


def _move(sprite: Sprite, node: int) -> None:
    animator, slot = sprite._animator, sprite._slot
    playback, columns = animator._playback, animator._sprites.table.arrays
    if sprite.program is not None and not sprite.finished:
        playback.play(slot, node, 0, True)
        return
    stage, staged = sprite.stage, sprite._get("flags") & art.STAGED
    speed, paused, stretch = sprite.speed, sprite.paused, float(columns["stretch"][slot])
    clip = animator._library.nodes[node].clip
    step = stage % len(clip.durations)
    seconds = sum(clip.durations[:step]) / 1000 + 1e-6
    playback.retime(slot, 1.0, False)
    playback.resume(slot, node, 0, MAX_SECONDS if sprite.finished and clip.passes else seconds, True)
    playback.retime(slot, speed * stretch, False)  # scales what is left of the step
    columns["stretch"][slot], columns["speed"][slot] = stretch, speed
    playback.retime(slot, speed, paused)
    if staged:
        playback.set_stage(slot, step)  # where it is already, so that no event comes again
        columns["budget"][slot] = stage
