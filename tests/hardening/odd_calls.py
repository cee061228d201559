"""Calls the whole public API with odd arguments. Run as a program, it prints each call before making it."""

import inspect
import operator
import random
import sys
import traceback
import warnings
from collections.abc import Callable, Hashable, Iterator
from functools import cache, partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image
from support import field, look_of

import tickfolk as tf
from tickfolk.core.schema import fields_of
from tickfolk.sim.constants import SCALES
from tickfolk.sim.schema.effects import Effect

# Only tickfolk makes these, so their constructors are not public.
HANDED_OUT = ("Actor", "Clip", "Events", "Group", "Kind", "Look", "Snapshot", "Sprite", "SpriteGroup")
NAN = float("nan")
ODD = [
    *(None, True, NAN, float("inf"), -1, 0, 0.5, 1e-300, 10**6, 2**31, -(2**63), 10**400, 1j, object()),
    *("", "?", "\0", "\ud800", "x" * 300, b"x", Path(), [], {}, {1: 2}, [None], [[1, 2], [3]], (1, 2, 3)),
    *((NAN, NAN), (-5, 2**70), (0, 0), [(NAN, 1)], ["a", "b"], np.zeros((0, 2)), np.zeros((2, 2, 2))),
    *(np.array(3), np.arange(8.0)[::-4], np.array([1, 2], ">u8")),
]
POISON = {"status": "poison", "for": "1s", "every": "20ms", "do": [{"hurt": "0.01 * has('poison')"}]}
COSMETICS = {"events": {"hit": {"flash": "red", "number": "red", "shake": 1}}, "bars": {"anyone": True}}
AREA = {"to": "anyone", "within": 90, "cone": 180, "in_sight": True, "most": 2, "if": "x", "chance": 1}
EFFECTS = [  # sound ones, with every key among them
    *({verb: {"gold": 1}} for verb in ("set", "add")),
    *({"heal": 1}, {"knock": 50}, {"cure": "poison"}, {"signal": "go"}, {"carve": 3}),
    {"hurt": 1, "cause": "fire", "falloff": True, **AREA},
    {"event": "ding", "amount": 1},
    {**POISON, "stacks": 2, **dict.fromkeys(SCALES, 2)},
    {"spawn": "player", "count": 2, "spread": 90, "aim": "lead", "distance": 9, "speed": 50, "team": "red"}
    | {"vars": {"gold": 1}, "owned": True},
]
EXPRESSIONS = [
    *(
        "1e999",
        "1j",
        "None",
        "'a'",
        "x.y.z",
        "world.has('a')",
        "has(1)",
        "has('')",
        "count([], 1)",
        "min(*x)",
    ),
    *("(" * 400 + "1" + ")" * 400, "-" * 999 + "1", "1<" * 499 + "1", "x if", "lambda: 1", "(x := 1)", "é"),
    *("count('anyone', 9e15 * 9e15)", "-9e15 * 9e15 * 9e15", "9e15 / 5e-324", "other.gold + owner.distance"),
]


class Part(NamedTuple):
    """Objects to call, sound values of parameters, handles that suit no call, and what moves them all on."""

    subjects: list
    sound: dict
    handles: list
    go_on: Callable[[], object]


@cache
def plain_look():
    return look_of(clips={"idle": {"frames": [0, 1]}}, points={"hand": [1, 1]})


# A compiled property does not say that it has no setter.
READ_ONLY = {"Actor.id", "Actor.alive", "Actor.gone"}
READ_ONLY |= {
    f"Sprite.{name}" for name in ("alive", "look", "clip", "program", "frame", "mirrored", "finished")
}


def on_grid():
    world = field(6, 6)
    actor, gone = world.spawn("wanderer", 40, 40), world.spawn("wanderer", 90, 90)
    group, thinned = (world.spawn_many("wanderer", [60, 120], [y, y], owner=gone) for y in (60, 120))
    world.actors().do(POISON, {"set": {"gold": 1}})
    world.vars["gold"], world.zones["gold"] = 1, (0, 0, 50, 50)
    gone.remove()
    thinned[0].remove()
    scene = tf.Scene(world, {"wanderer": plain_look()}, cosmetics=COSMETICS)
    view, recording, events = tf.View(scene), world.record(), world.step()
    subjects = [world, actor, gone, group, thinned, scene, view, recording, events, world.snapshot()]
    subjects += [tf.Game(scene), tf.History(world)]
    sound = {"world": world, "scene": scene, "actor": actor, "actors": group, "snapshot": world.snapshot()}
    return Part(subjects, sound, [gone, thinned], lambda: view.advance(0.02))


def on_terrain():
    hills = tf.World(tf.Terrain(np.arange(64 * 64).reshape(64, 64) >= 50 * 64))
    return Part([hills, hills.spawn("sheep", 30, 30), hills.space], {}, [], hills.step)


def of_art():
    look, animator = plain_look.__wrapped__(), tf.Animator()
    sprite, parent, removed = (animator.add(look) for _ in range(3))
    sprites = animator.add_many(look, None, [1, 2], [1, 2])
    removed.remove()
    subjects = [animator, sprite, removed, sprites, look, look.clips["idle"], tf.Reloader(animator)]
    sound = {"look": look, "parent": parent, "Reloader.source": animator}
    sound |= dict.fromkeys(("picture", "images"), look.image(0))
    return Part(subjects, sound, [removed, look], lambda: animator.advance(0.02))


def of_tools():
    point, cells = (40, 40), np.zeros((6, 6), bool)
    grid, waypoints = tf.Grid(cells), tf.Waypoints([point, (90, 90)])
    subjects = [
        grid,
        waypoints,
        tf.Navigator(grid, 4, waypoints),
        tf.Camera(),
        tf.Projection(),
        tf.Label("a"),
        tf.Controls(["a"], ["b"]),
        tf.Pen(Image.new("RGB", (64, 48))),
    ]
    sound = {
        **dict.fromkeys(("start", "end", "goal", "a", "b", "point"), point),
        **dict.fromkeys(("starts", "goals", "points"), (point, (90, 90))),
        **dict.fromkeys(("name", "action", "names"), "idle"),
        "xs": [40, 90], "ys": [40, 90], "x": 40, "y": 40, "kind": "wanderer", "keys": {"states": {"a": {}}},
        "space": grid, "grid": grid, "blocked": cells, "solid": cells, "rows": ["..", ".#"], "path": "a.replay",
        "update": id, "source": "sheep", "attach.point": "hand", "seconds": 0.02, "effects": POISON,
        "load_scene.source": "hunters", "load_terrain.rule": "alpha", "index.start": 0,
        "update_kinds.kinds": "wanderer", "Label.text": "a", "text": "a", "color": "red",
        "make_scene.keys": {"grid": {"size": [2, 2]}},
        "polygon.points": [(0, 0), (9, 0), (0, 9)], "less": "a", "more": "b",
        "at": point, "center": point, "down.keys": "a", "image.image": Image.new("RGBA", (4, 4)),
        "Pen.image": Image.new("RGB", (4, 4)),
    }  # fmt: skip

    def go_on():
        tf.World(grid, waypoints=waypoints).step()

    return Part([*subjects, tf.load_kind("wanderer")], sound, [], go_on)


def of_strangers():
    other = field(7, 7)
    stranger = other.spawn("wanderer", 40, 40)
    stranger.do(POISON)
    return Part([], {}, [stranger, tf.Animator().add(plain_look()), other, other.snapshot()], other.step)


PARTS = (on_grid, on_terrain, of_art, of_tools, of_strangers)


def members(stage):
    """(a part, the place of a subject there, a name) for every method and attribute; and for the module's own."""
    classes = {name for name in tf.__all__ if inspect.isclass(getattr(tf, name))}
    plain = {name for name in classes if issubclass(getattr(tf, name), tuple | Exception)}
    assert {type(subject).__name__ for part in stage.values() for subject in part.subjects} == classes - plain
    found = [(None, None, name) for name in tf.__all__ if name not in (*plain, *HANDED_OUT, "COMPILED")]
    for build, part in stage.items():
        for place, subject in enumerate(part.subjects):
            found += [(build, place, name) for name in dir(subject) if not name.startswith("_")]
    return [one for one in found if one[2] not in ("count", "index")]  # a Sequence's own raise as a list's do


def calls_on_items(owner, name, odd):
    """For `vars` and `zones`, with each odd value as a key and as a value."""
    for value in odd:
        for use in (operator.getitem, operator.contains, operator.delitem):
            yield f"{use.__name__} {value!r:.40}", lambda u=use, v=value: u(getattr(owner, name), v)
        for pair in ((value, 1), (value, (0, 0, 9, 9)), ("gold", value), ("gold", [value] * 4)):
            yield f"setitem {pair!r:.40}", lambda p=pair: operator.setitem(getattr(owner, name), *p)


def calls_with_effects(world, effects, odd):
    """Each odd value under each key of an effect, and in its tables. Each has a new doer, and a tick follows."""

    def call(effect):
        world.actors().remove()
        world.spawn_many("player", [30, 40], 30)[0].do(effect)
        world.step()

    for effect in effects:
        call(effect)
        for key, usual in effect.items():
            values = [*odd, *EXPRESSIONS]
            if isinstance(usual, dict):
                values += [{name: v} for v in values for name in ("gold", "heading", "max_health")]
                values += [{v: 1} for v in odd if isinstance(v, Hashable)]
            yield from ((f"{key}={v!r:.40}", partial(call, effect | {key: v})) for v in values)


def calls_of(owner, name, sound, odd):
    """(description, call) with each odd value in each place."""
    member = inspect.getattr_static(owner, name, None)
    if not (inspect.isroutine(getattr(type(owner), name, None)) or owner is tf):
        yield "get", lambda: getattr(owner, name)
        if name in ("vars", "zones"):
            yield from calls_on_items(owner, name, odd)
        settable = hasattr(member, "__set__") and getattr(member, "fset", True)
        settable = settable and f"{type(owner).__name__}.{name}" not in READ_ONLY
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


def attempt(member, calls):
    for description, call in calls:
        print(ascii(f"{member} {description}")[1:-1], flush=True)
        try:
            call()
        except tf.TickfolkError:
            pass
        except Exception as error:
            where = [f for f in traceback.extract_tb(error.__traceback__) if "tickfolk" in f.filename]
            at = f"{Path(where[-1].filename).name}:{where[-1].lineno}" if where else ""
            print(f"FAULT {member} {at} {description}: {error!r:.100}")


def main(seed):
    """Each member is tried on objects that no odd call has touched: those that one may have are built anew."""
    warnings.simplefilter("error")
    assert {key for effect in EFFECTS for key in effect} == set(fields_of(Effect))
    dice, stage = random.Random(seed), {build: build() for build in PARTS}
    for home, place, name in members(stage):
        owner = tf if home is None else stage[home].subjects[place]
        sound = {key: value for part in stage.values() for key, value in part.sound.items()}
        handles = [handle for part in stage.values() for handle in part.handles]
        calls = list(calls_of(owner, name, sound, [*ODD, *handles]))
        dice.shuffle(calls)
        touched = [build for build in PARTS if home in (None, build) and len(calls) > 1]
        ticks = [("and then a tick", stage[build].go_on) for build in touched]
        attempt(f"{type(owner).__name__}.{name}", calls + ticks)
        stage |= {build: build() for build in touched}
    spatial = [effect for effect in EFFECTS if effect.keys() & {"knock", "carve", "spawn"}]
    for build, effects in ((on_grid, EFFECTS), (on_terrain, spatial)):
        attempt("Actor.do", calls_with_effects(build().subjects[0], effects, ODD))


if __name__ == "__main__":
    main(int(sys.argv[1]))
