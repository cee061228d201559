"""Calls the whole public API with odd arguments. Run as a program, it prints each call before making it."""

import inspect
import random
import sys
import traceback
import warnings
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import numpy as np
from support import field, look_of

import tickfolk as tf

# Only tickfolk makes these, so their constructors are not public.
HANDED_OUT = ("Actor", "Clip", "Events", "Group", "Kind", "Look", "Snapshot", "Sprite", "SpriteGroup")
NAN = float("nan")
ODD = [
    *(None, True, NAN, float("inf"), -1, 0, 0.5, 1e-300, 10**6, 2**31, -(2**63), 10**400, 1j, object()),
    *("", "?", "\0", "\ud800", "x" * 300, b"x", Path(), [], {}, {1: 2}, [None], [[1, 2], [3]], (1, 2, 3)),
    *((NAN, NAN), (-5, 2**70), (0, 0), [(NAN, 1)], ["a", "b"], np.zeros((0, 2)), np.zeros((2, 2, 2))),
    *(np.array(3), np.arange(8.0)[::-4], np.array([1, 2], ">u8")),
]


def stage():
    """Objects to call, and a sound value for each parameter, by its name or by "function.name"."""
    look = look_of(clips={"idle": {"frames": [0, 1]}}, points={"hand": [1, 1]})
    world, other = field(6, 6), field(7, 7)
    hills = tf.World(tf.Terrain(np.arange(64 * 64).reshape(64, 64) >= 50 * 64))
    actor, gone = world.spawn("wanderer", 40, 40), world.spawn("wanderer", 90, 90)
    group, thinned = (world.spawn_many("wanderer", [60, 120], [y, y]) for y in (60, 120))
    sheep, stranger = hills.spawn("sheep", 30, 30), other.spawn("wanderer", 40, 40)
    animator = tf.Animator()
    sprite, parent, removed = (animator.add(look) for _ in range(3))
    sprites = animator.add_many(look, None, [1, 2], [1, 2])
    for handle in (gone, thinned[0], removed):
        handle.remove()
    scene = tf.Scene(world, {"wanderer": look})
    view, waypoints = tf.View(scene), tf.Waypoints([(40, 40), (90, 90)])
    recording, events = world.record(), world.step()
    subjects = [
        *(world, hills, actor, gone, sheep, group, thinned, animator, sprite, removed, sprites, scene, view),
        *(world.space, hills.space, look, look.clips["idle"], waypoints, recording, events, world.snapshot()),
        *(tf.Navigator(world.space, 4, waypoints), tf.Camera(), tf.Projection(), tf.Reloader(animator)),
        tf.load_kind("wanderer"),
    ]
    point, cells = (40, 40), np.zeros((6, 6), bool)
    sound = {
        **dict.fromkeys(("start", "end", "goal", "a", "b", "point"), point),
        **dict.fromkeys(("starts", "goals", "points"), (point, (90, 90))),
        **dict.fromkeys(("name", "action", "names"), "idle"),
        "xs": [40, 90], "ys": [40, 90], "x": 40, "y": 40, "kind": "wanderer", "look": look,
        "keys": {"states": {"a": {}}},
        "world": world, "space": world.space, "grid": world.space, "scene": scene, "actor": actor,
        "blocked": cells, "solid": cells, "rows": ["..", ".#"], "parent": parent, "path": "a.replay",
        "snapshot": world.snapshot(), "update": id, "source": "sheep", "picture": look.image(0),
        "images": look.image(0), "attach.point": "hand", "Reloader.source": animator, "seconds": 0.02,
        "load_scene.source": "hunters", "load_terrain.rule": "alpha", "index.start": 0,
    }  # fmt: skip
    handles = [gone, stranger, thinned, removed, tf.Animator().add(look), other, other.snapshot(), look]
    return subjects, sound, handles, lambda: (view.advance(0.02), hills.step(), animator.advance(0.02))


def members():
    """(the place of a subject or None, a name) for every function, constructor, method and attribute."""
    subjects = stage()[0]
    classes = {name for name in tf.__all__ if inspect.isclass(getattr(tf, name))}
    plain = {name for name in classes if issubclass(getattr(tf, name), tuple | Exception)}
    assert {type(subject).__name__ for subject in subjects} == classes - plain
    yield from ((None, name) for name in tf.__all__ if name not in (*plain, *HANDED_OUT, "COMPILED"))
    for place, subject in enumerate(subjects):
        yield from ((place, name) for name in dir(subject) if not name.startswith("_"))


def calls_of(owner, name, sound, odd):
    """(description, call) with each odd value in each place."""
    member = inspect.getattr_static(owner, name, None)
    if not (inspect.isroutine(getattr(type(owner), name, None)) or owner is tf):
        yield "get", lambda: getattr(owner, name)
        settable = hasattr(member, "__set__") and getattr(member, "fset", True)
        if isinstance(owner, tf.Camera) or (settable and not inspect.ismemberdescriptor(member)):
            yield from ((f"= {value!r:.40}", lambda v=value: setattr(owner, name, v)) for value in odd)
        return
    function = getattr(owner, name)
    parameters = [p for p in inspect.signature(function).parameters.values() if p.kind != p.VAR_KEYWORD]
    usual = {
        p.name: sound.get(f"{name}.{p.name}", sound.get(p.name, 1) if p.default is p.empty else p.default)
        for p in parameters
    }

    def call(given):
        keys = {p.name: given[p.name] for p in parameters if p.kind == p.KEYWORD_ONLY}
        result = function(*(value for key, value in given.items() if key not in keys), **keys)
        return list(islice(result, 2)) if isinstance(result, Iterator) else result

    yield "()", lambda: call(usual)
    for key in usual:
        for value in odd:
            long = key in ("ticks", "seconds") and isinstance(value, int) and 1000 < value < 2**48
            if not long:
                yield f"({key}={value!r:.40})", lambda k=key, v=value: call(usual | {k: v})


def main(seed):
    warnings.simplefilter("error")
    dice = random.Random(seed)
    for place, name in members():
        subjects, sound, handles, go_on = stage()
        owner = tf if place is None else subjects[place]
        if name in ("count", "index"):  # a Sequence's own, which raise as a list's do
            continue
        calls = list(calls_of(owner, name, sound, [*ODD, *handles]))
        dice.shuffle(calls)
        for description, call in [*calls, ("and then a tick", go_on)]:
            print(f"{type(owner).__name__}.{name} {description}", flush=True)
            try:
                call()
            except tf.TickfolkError:
                pass
            except Exception as error:
                where = [f for f in traceback.extract_tb(error.__traceback__) if "tickfolk" in f.filename]
                at = f"{Path(where[-1].filename).name}:{where[-1].lineno}" if where else ""
                print(f"FAULT {type(owner).__name__}.{name} {at} {description}: {error!r:.100}")


if __name__ == "__main__":
    main(int(sys.argv[1]))
