"""Out-of-step 32 x 32 sprites: the stock farmer's walk, eight frames of 100 ms, advanced by 1/60 s."""

import os
import subprocess
import sys
import tracemalloc
from functools import partial

import numpy as np
import pygame

import tickfolk as tf
from bench.measure import THREADS, Row, on_threads, race
from tickfolk.adapters.pygame import Batch

COUNT = 10_000
SIZE = (1280, 720)
DT = 1 / 60
FRAME_SECONDS = 0.1
GRASS = (110, 170, 80)
HAND_WRITTEN = "hand-written pygame `Sprite.update`"
USUAL = "`Group.update`, sorted `fblits`"
AT_ITS_BEST = "`fblits` alone, which neither animates nor sorts: colour key, RLE, list built beforehand"
IMPORTS = {  # with the most that each may cost, in imports of NumPy
    "import tickfolk": 1.5,
    "from tickfolk import Animator, load": None,
    "from tickfolk import World": None,
}

farmer = tf.load("farmer")
IMAGES = [farmer.image(frame) for frame in farmer.clips["walk"].frames(45)]
LOOK = tf.make_look(IMAGES, fps=1 / FRAME_SECONDS, hotspot=(16, 32))


def positions(count: int) -> tuple[np.ndarray, np.ndarray]:
    random = np.random.default_rng(1)
    return random.integers(0, SIZE[0], count), random.integers(16, SIZE[1] + 16, count)


def animator_of(count: int) -> tf.Animator:
    animator = tf.Animator(seed=1)
    animator.add_many(LOOK, "default", *positions(count), random_phase=True)
    return animator


class Walker(pygame.sprite.Sprite):
    """The timer that games write by hand."""

    def __init__(self, frames: list[pygame.Surface], x: int, y: int, phase: float) -> None:
        super().__init__()
        self.frames = frames
        self.index, self.timer = int(phase), phase % 1 * FRAME_SECONDS
        self.image = frames[self.index]
        self.rect = self.image.get_rect(midbottom=(x, y))

    def update(self, dt: float) -> None:
        self.timer += dt
        if self.timer >= FRAME_SECONDS:
            self.timer -= FRAME_SECONDS
            self.index = (self.index + 1) % len(self.frames)
            self.image = self.frames[self.index]


def phases(count: int) -> list[float]:
    return (np.random.default_rng(2).random(count) * len(IMAGES)).tolist()


def group_of(count: int, keyed: bool = False) -> pygame.sprite.Group:
    frames = [pygame.image.frombytes(image.tobytes(), image.size, "RGBA").convert_alpha() for image in IMAGES]
    if keyed:
        for i, frame in enumerate(frames):
            frames[i] = pygame.Surface(frame.get_size()).convert()
            frames[i].fill("magenta")
            frames[i].blit(frame)
            frames[i].set_colorkey("magenta", pygame.RLEACCEL)
    xs, ys = positions(count)
    return pygame.sprite.Group(
        Walker(frames, *w) for w in zip(xs.tolist(), ys.tolist(), phases(count), strict=True)
    )


def arcade_sprites(count: int):
    os.environ.setdefault("ARCADE_HEADLESS", "1" if "DISPLAY" not in os.environ else "")
    import arcade

    textures = [arcade.Texture(image) for image in IMAGES]
    animation = arcade.TextureAnimation(
        [arcade.TextureKeyframe(t, round(FRAME_SECONDS * 1000)) for t in textures]
    )
    sprites = arcade.SpriteList(lazy=True)
    for phase in phases(count):
        sprite = arcade.TextureAnimationSprite(animation=animation)
        sprite.time = phase * FRAME_SECONDS
        sprites.append(sprite)
    return sprites


def advancing(count: int) -> list[float]:
    animator, group = animator_of(count), group_of(count)
    return race(lambda: animator.advance(DT), lambda: group.update(DT), calls=max(60, 6000 // count))


def whole_frames(count: int, screen: pygame.Surface) -> list[float]:
    animator, group, keyed = animator_of(count), group_of(count), group_of(count, keyed=True)
    batch = Batch(animator)
    prepared = [
        (sprite.image, sprite.rect) for sprite in sorted(keyed, key=lambda sprite: sprite.rect.bottom)
    ]

    def ours() -> None:
        animator.advance(DT)
        screen.fill(GRASS)
        batch.draw(screen)

    def usual() -> None:
        group.update(DT)
        screen.fill(GRASS)
        screen.fblits(
            [(sprite.image, sprite.rect) for sprite in sorted(group, key=lambda sprite: sprite.rect.bottom)]
        )

    def at_its_best() -> None:
        screen.fill(GRASS)
        screen.fblits(prepared)

    return race(ours, usual, at_its_best, rounds=15, calls=20)


def in_a_new_interpreter(code: str, pure: bool = False) -> list[float]:
    env = {**os.environ, "TICKFOLK_PURE": str(int(pure))}
    done = subprocess.run([sys.executable, "-c", code], env=env, capture_output=True, text=True, check=True)
    return [float(number) for number in done.stdout.split()]


def importing() -> list[Row]:
    timed = "import time; start = time.perf_counter(); {}; print(time.perf_counter() - start)"
    lines = ("import numpy", *IMPORTS)
    rounds = [[in_a_new_interpreter(timed.format(line))[0] for line in lines] for _ in range(11)]
    theirs, *ours = np.median(rounds, axis=0).tolist()
    return [
        Row(f"`{line}`", seconds, "`import numpy`", theirs, most and 1 / most)
        for (line, most), seconds in zip(IMPORTS.items(), ours, strict=True)
    ]


def bytes_each(count: int) -> float:
    xs, ys = positions(count)
    tracemalloc.start()
    animator = tf.Animator()
    group = animator.add_many(LOOK, "default", xs, ys, random_phase=True)
    animator.advance(DT)
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    return held / len(group)


def run() -> list[Row]:
    screen = pygame.display.set_mode(SIZE)
    rows = []
    for count in (COUNT, 100, 1):
        ours, theirs = advancing(count)
        rows.append(
            Row(f"`Animator.advance`, {count:,}", ours, HAND_WRITTEN, theirs, 30 if count == COUNT else None)
        )
    animator, sprites = animator_of(COUNT), arcade_sprites(COUNT)
    ours, theirs = race(lambda: animator.advance(DT), lambda: sprites.update_animation(DT), calls=30)
    rows.append(Row(f"`Animator.advance`, {COUNT:,}", ours, "Arcade `update_animation`", theirs, 150))
    code = f"from bench.sprites import *; pygame.display.set_mode(SIZE); print(*advancing({COUNT}))"
    ours, theirs = in_a_new_interpreter(code, pure=True)
    rows.append(Row(f"the same uncompiled, {COUNT:,}", ours, HAND_WRITTEN, theirs, 1 / 3))
    for threads, words in THREADS.items():
        ours, usual, best = on_threads(threads, partial(whole_frames, COUNT, screen))()
        work = f"a whole frame, {COUNT:,}, on {words}"
        rows += [Row(work, ours, USUAL, usual, 6), Row(work, ours, AT_ITS_BEST, best, 1.5)]
    for count in (100, 1):
        ours, usual, _ = whole_frames(count, screen)
        rows.append(Row(f"a whole frame, {count:,}", ours, USUAL, usual))
    for count in (10_000, 100_000, 1_000_000):
        large = animator_of(count)
        rows.append(
            Row(
                f"`advance` for each sprite of {count:,}",
                race(lambda a=large: a.advance(DT), calls=30)[0] / count,
            )
        )
        rows.append(Row(f"memory for each sprite of {count:,}", bytes_each(count), at_most=128, unit="B"))
    return rows + importing()
