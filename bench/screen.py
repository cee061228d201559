"""What cosmetics add to a frame, a turned camera, a horde mostly out of sight, and the first sight of pictures."""

import time
from functools import partial

import numpy as np
import pygame

import tickfolk as tf
from bench.measure import THREADS, Row, on_threads, race
from tickfolk.adapters.pygame import Batch

SIZE = (1280, 720)
ACTORS, FLASHING, NUMBERS, TINTED = 5_000, 1_000, 200, 2_000
ROUND = 10  # ticks for which each flash and number lasts
HORDE = 100_000
LARGE = (12, 512, 512, 4)  # the frames of a look


def crowd(cosmetics: dict | None) -> tf.View:
    """All on the screen. Each tick a tenth of 800 are hit, and a tenth of 200 more who also show a number."""
    world = tf.World(tf.Grid(np.zeros((21, 40), bool)), seed=1)
    target = tf.make_kind("target", {"extends": "wanderer", "health": 100_000})
    marked = tf.make_kind("marked", {"extends": "wanderer", "health": 100_000})
    xs, ys = np.random.default_rng(1).uniform((20, 20), (1260, 650), (ACTORS, 2)).T
    world.spawn_many(marked, xs[:NUMBERS], ys[:NUMBERS])
    world.spawn_many(target, xs[NUMBERS:], ys[NUMBERS:])
    world.actors().health = np.linspace(30_000, 100_000, ACTORS)
    return tf.View(
        tf.Scene(world, dict.fromkeys(("target", "marked"), tf.load("farmer")), cosmetics=cosmetics)
    )


def adorned(screen: pygame.Surface, threads: str) -> list[Row]:
    lasting = f"{ROUND}t"
    flash = {"flash": {"for": lasting}}
    events = {"hit": flash, "marked.hit": flash | {"number": {"for": lasting}}}
    views = crowd({"events": events, "bars": {"anyone": True}}), crowd(None)

    def frames_of(view: tf.View) -> object:
        batch, everyone, spent = Batch(view), view.world.actors(), []
        turns = [everyone[turn:FLASHING:ROUND] for turn in range(ROUND)]

        def frame() -> None:
            turns[view.world.tick % ROUND].hurt(10 + view.world.tick % 30)
            view.world.step()
            start = time.perf_counter()
            view.catch_up(1 / 60)
            screen.fill((60, 110, 70))
            batch.draw(screen)
            spent.append(time.perf_counter() - start)

        frame.spent = spent
        return frame

    frames = [frames_of(view) for view in views]
    race(*frames, rounds=20, calls=10)
    items = views[0]._painter.items
    assert len(views[0].animator) == ACTORS + NUMBERS and items.rows > 2 * ACTORS + NUMBERS
    assert np.count_nonzero(items.table.arrays["flash"][: items.rows]) == FLASHING
    ours, plain = (float(np.median(frame.spent[30:])) for frame in frames)
    work = (
        f"a frame of {ACTORS:,} actors with bars, {FLASHING:,} flashing and {NUMBERS} numbers, on {threads}"
    )
    return [Row(work, ours, "the same without", plain, at_least=1 / 1.5)]


def tinting() -> list[Row]:
    view = crowd(None)
    group = view.world.actors()[:TINTED]

    def one_by_one() -> None:
        for actor in group:
            view.sprite(actor).tint = "red"

    bulk, singly = race(lambda: setattr(view.sprites(group), "tint", "red"), one_by_one)
    return [Row(f"tinting {TINTED:,} actors by `view.sprites`", bulk, "one by one", singly)]


def out_of_sight(screen: pygame.Surface, threads: str) -> list[Row]:
    """The wanderers fill a field of 36 screens. The frame is `catch_up` and draw, with the camera scrolling."""
    world = tf.World(tf.Grid(np.zeros((135, 240), bool)), seed=1)
    world.spawn_many("wanderer", *np.random.default_rng(1).uniform((20, 20), (7660, 4300), (HORDE, 2)).T)
    view = tf.View(tf.Scene(world, {"wanderer": tf.load("farmer")}, camera=tf.Camera(3000, 2000)))
    batch, spent = Batch(view), []
    for _ in range(40):
        world.step()
        view.camera.x += 1
        start = time.perf_counter()
        view.catch_up(1 / 60)
        batch.draw(screen)
        spent.append(time.perf_counter() - start)
    return [
        Row(f"a frame of {HORDE:,} actors, 3% of them in sight, on {threads}", float(np.median(spent[10:])))
    ]


def turned(screen: pygame.Surface, threads: str) -> list[Row]:
    """The camera scrolls, so that the sky and the land are laid anew."""

    def frame_of(rotation: float) -> object:
        view = tf.View(tf.load_scene("animals"))
        batch, view.camera.follow, view.camera.rotation = Batch(view), None, rotation

        def frame() -> None:
            view.camera.x = 700 + (view.camera.x + 1.3) % 100
            batch.draw(screen)

        return frame

    level, slight, steep = race(*map(frame_of, (0, 1, 45)), calls=20)
    work = f"a frame of the island on {threads}, with the camera turned by"
    return [
        Row(f"{work} 1°", slight, "level", level, at_least=1 / 4),
        Row(f"{work} 45°", steep, "level", level),
    ]


def first_sight(screen: pygame.Surface) -> list[Row]:
    """Each figure is the slowest frame of the look's first playing, and a median of five."""
    pixels = np.random.default_rng(1).integers(0, 256, LARGE, np.uint8)
    worst: dict[str, list[float]] = {"known": [], "new": [], "again": []}
    for _ in range(5):
        for case in ("known", "new"):
            look, animator = (
                tf.make_look(list(pixels), clips={"idle": {"count": 12, "fps": 20}}),
                tf.Animator(),
            )
            batch = Batch(animator)
            if case == "known":
                animator.add(look).remove()
            batch.draw(screen)
            animator.add(look, x=640, y=620)
            for playing in (case, "again"):
                times = []
                for _ in range(36):
                    start = time.perf_counter()
                    batch.draw(screen)
                    animator.advance(1 / 60)
                    times.append(time.perf_counter() - start)
                worst[playing].append(max(times))
    known, new, again = (float(np.median(times)) for times in worst.values())
    work = "the slowest frame as a look of 512 by 512 first plays"
    return [
        Row(f"{work}, if it was there at the first frame", known, "its second playing", again),
        Row(f"{work}, if it came later", new, "its second playing", again),
    ]


def run() -> list[Row]:
    screen = pygame.display.set_mode(SIZE)
    rows = []
    for count, threads in THREADS.items():
        for part in (adorned, turned, out_of_sight):
            rows += on_threads(count, partial(part, screen, threads))()
    return [*rows, *tinting(), *first_sight(screen)]
