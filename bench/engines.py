"""Moving, animating sprites in Arcade and pyglet: all that a frame costs in Python, without the GL draw call.

Both sides move every sprite, advance its animation and send their buffers to the graphics card. Ours are also
culled and sorted by depth, and have shadows; theirs are not. It runs in a process of its own, with a window.
"""

import json
import os
import shutil
import subprocess
import sys
from contextlib import ExitStack
from importlib.util import find_spec
from unittest.mock import patch

import numpy as np

import tickfolk as tf
from bench.measure import Row, race

COUNT, WIDTH, HEIGHT = 10_000, 1280, 720
SECONDS, STRIDE = 1 / 60, 0.5
XS, YS, PHASES = np.random.default_rng(1).uniform(0, 1, (3, COUNT)) * [[WIDTH], [HEIGHT], [1]]
DRAW_CALLS = ("glDrawArrays", "glDrawElements", "glDrawArraysInstanced", "glDrawElementsInstanced")


def walk():
    """The pictures of one walk, each with its milliseconds."""
    look = tf.load("knight")
    clip = look.clips["walk"]
    return [(look.image(frame), ms) for frame, ms in zip(clip.frames(), clip.durations, strict=True)]


def ours(batch_type):
    animator = tf.Animator()
    group = animator.add_many(tf.load("knight"), "walk", XS, YS, random_phase=True)
    batch = batch_type(animator)

    def frame():
        group.x = (group.x + STRIDE) % WIDTH
        animator.advance(SECONDS)
        batch.draw()

    return frame


def in_arcade():
    import arcade

    keyframes = [arcade.TextureKeyframe(arcade.Texture(image), round(ms)) for image, ms in walk()]
    animation, sprites = arcade.TextureAnimation(keyframes), arcade.SpriteList()
    for x, y, phase in zip(XS.tolist(), YS.tolist(), PHASES.tolist(), strict=True):
        sprites.append(arcade.TextureAnimationSprite(x, y, animation=animation))
        sprites[-1].time = phase * animation.duration_seconds

    def frame():
        for sprite in sprites:
            sprite.center_x = (sprite.center_x + STRIDE) % WIDTH
        sprites.update_animation(SECONDS)
        sprites.draw()

    return frame


def in_pyglet():
    """Its sprites animate by its clock, which is given a time that moves on by one frame a call."""
    import pyglet

    now = [0.0]
    clock = pyglet.clock.Clock(lambda: now[0])
    pyglet.clock.set_default(clock)
    atlas, batch = pyglet.image.atlas.TextureBin(), pyglet.graphics.Batch()
    frames = [
        pyglet.image.AnimationFrame(
            atlas.add(pyglet.image.ImageData(*image.size, "RGBA", image.tobytes())), ms / 1000
        )
        for image, ms in walk()
    ]
    animation, sprites = pyglet.image.Animation(frames), []
    for x, y in zip(XS.tolist(), YS.tolist(), strict=True):
        sprites.append(pyglet.sprite.Sprite(animation, x, y, batch=batch))
        now[0] += frames[0].duration / COUNT

    def frame():
        for sprite in sprites:
            sprite.x = (sprite.x + STRIDE) % WIDTH
        now[0] += SECONDS
        clock.tick()
        batch.draw()

    return frame


def measure(engine):
    """Seconds a frame, ours and theirs."""
    if engine == "arcade":
        import arcade

        from tickfolk.adapters.arcade import Batch

        window = arcade.Window(WIDTH, HEIGHT, visible=False)
    else:
        import pyglet

        from tickfolk.adapters.pyglet import Batch

        pyglet.options["debug_gl"] = False  # as in Arcade, and in a finished game
        window = pyglet.window.Window(WIDTH, HEIGHT, visible=False)
    frames = ours(Batch), (in_arcade if engine == "arcade" else in_pyglet)()
    with ExitStack() as patches:
        for name, module in list(sys.modules.items()):
            for call in DRAW_CALLS if name.startswith(("pyglet", "arcade")) else ():
                if call in vars(module):
                    patches.enter_context(patch.object(module, call, lambda *arguments: None))
        times = race(*frames, calls=20)
    window.close()
    return times


def run() -> list[Row]:
    """No rows without the engines, or with neither a display nor Xvfb."""
    unseen = sys.platform == "linux" and not os.environ.get("DISPLAY")
    if not find_spec("arcade") or (unseen and not shutil.which("xvfb-run")):
        return []
    rows = []
    for engine, peer in (("arcade", "Arcade TextureAnimationSprite"), ("pyglet", "pyglet Sprite")):
        command = ["xvfb-run", "-a"] * unseen + [sys.executable, "-m", "bench.engines", engine]
        printed = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
        mine, theirs = json.loads(printed.splitlines()[-1])
        rows.append(
            Row(
                f"a frame of {COUNT:,} sprites in {engine}",
                mine,
                f"{peer}, unsorted and with no shadows",
                theirs,
                at_least=10,
            )
        )
    return rows


if __name__ == "__main__":
    print(json.dumps(measure(sys.argv[1])))
