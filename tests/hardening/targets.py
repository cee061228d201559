"""Each reader, as a function of one file's bytes. It succeeds or raises TickfolkError; all else is a fault."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from formats.cnc.cnc_files import write
from hardening import samples as s
from trust.mid_action import everyone, fields_of
from trust.save_files import sealed

import tickfolk as tf
from tickfolk.formats import checks


def play_look(path, name=None):
    look = tf.load(path, name)
    animator = tf.Animator()
    for clip in [*look.clips, *look.programs][:4]:
        animator.add(look, clip)
    animator.advance(0.3)
    look.image(0)
    return list(look.clips), [frame.size for frame in look.frames]


def play_kind(path, name=None):
    kind = tf.load_kind(path, name)
    world = tf.World(tf.Grid.from_text(["....", ".#..", "...."], 64))
    try:
        world.spawn(kind, 30, 30, team="red")
        world.spawn(kind, 90, 30, team="blue")
    except tf.TickfolkError:
        world = tf.World(tf.Terrain([[row > 40] * 64 for row in range(48)]))
        world.spawn(kind, 30, 20)
    return play(world, 20)


def play(world, ticks=3):
    for _ in range(ticks):
        list(world.step())
    return world.hash()


def play_scene(path):
    scene = tf.load_scene(path)
    view = tf.View(scene)
    view.advance(0.05)
    return scene.world.hash(), view.image((32, 32)).tobytes()


def play_mod(path):
    with suppress(tf.TickfolkError):
        checks.check(path.parent)
    with suppress(tf.TickfolkError):
        play_look(path.parent, "BOOM")
    return play_look(path.parent, "GI"), play_kind(path.parent, "GI")


def play_worker(path):
    with suppress(tf.TickfolkError):
        checks.check(path.parent)
    return play_look(path.parent)


def play_pack(path):
    checks.check(path.parent)
    return play_look(path.parent)


def play_terrain(path):
    terrain = tf.load_terrain(path)
    terrain.carve(4, 4, 3)
    return terrain.image()


def play_replay(path, **versions):
    """The file holds a body, which is sealed here so that the damage gets past the checksum."""
    path.write_bytes(sealed(path.read_bytes(), **versions))
    world = tf.World.load(path)
    inspect(world)
    play(world, 8)
    inspect(world)
    world.save(path.with_suffix(".save"))
    for actor in list(world.actors())[:2]:
        with suppress(tf.TickfolkError):
            world.adopt(actor, 30, 30)
    play(world, 1)
    recording = tf.Recording.load(path)
    world = recording.start()
    for events in recording.replay(world):
        list(events)
    return inspect(world), recording.verify()


def inspect(world):
    on_terrain = isinstance(world.space, tf.Terrain)
    actors = [
        (fields_of(actor, on_terrain), actor.statuses, actor.owner, actor.max_health, str(actor.why()))
        for actor in everyone(world)[:12]
    ]
    return world.hash(), dict(world.vars), dict(world.zones), actors


@dataclass(frozen=True)
class Target:
    file: str
    use: Callable[[Path], object]
    sound: list | Callable[[Path], object]
    beside: dict = field(default_factory=lambda: {"a.png": s.picture()})

    def prepare(self, folder):
        """Write the files that go with this one, and return sound examples of it."""
        sound = list(self.sound(folder)) if callable(self.sound) else self.sound
        (folder / "seed").unlink(missing_ok=True)
        write(folder, self.beside)
        return [data.encode() if isinstance(data, str) else data for data in sound]

    def read(self, folder, data):
        (folder / self.file).write_bytes(data)
        return self.use(folder / self.file)


_LEVEL = {"a.png": s.picture(), "a.look.toml": s.LOOK, "a.ground.toml": s.GROUND, "a.scene.toml": s.SCENE}
_WORKER = {"stand.png": s.picture(), "yawn.mng": s.films()[0]}
_KINDS = s.stock("kinds", "hunter", "soldier", "sheep", "player", "woodcutter", "turret", "wanderer")
_PICTURES = [s.picture(), s.picture("GIF", "P", 2), s.picture("BMP", "RGB"), s.picture("PNG", frames=2)]
_BACKDROP = 'image = "a.png"\norigin = [0, 0]\n'

TARGETS = {
    "look": Target("a.look.toml", play_look, [s.LOOK]),
    "kind": Target("a.kind.toml", play_kind, _KINDS),
    "scripted-kind": Target("a.kind.toml", play_kind, [s.WIZARD]),
    "scene": Target("a.scene.toml", play_scene, [s.SCENE, s.HILLS], _LEVEL),
    "ground": Target(
        "a.ground.toml",
        lambda path: play_scene(path.with_name("a.scene.toml")),
        [s.GROUND, _BACKDROP],
        _LEVEL,
    ),
    "art-ini": Target("art.ini", play_mod, [s.ART], s.MOD),
    "rules-ini": Target("rules.ini", play_mod, [s.RULES], s.MOD),
    "shp": Target("gi.shp", play_look, [s.SHP], {}),
    "pal": Target("unittem.pal", lambda path: play_look(path.parent, "GI"), [s.MOD["unittem.pal"]], s.MOD),
    "mix": Target("expand01.mix", play_mod, s.ARCHIVES, {k: v for k, v in s.MOD.items() if k != "gi.shp"}),
    "map": Target("a.map", lambda path: tf.load_grid(path).land.tobytes(), [s.MAP]),
    "mng": Target("a.mng", play_look, s.films()),
    "conf": Target("conf", play_worker, [s.CONF], _WORKER),
    "lua": Target("init.lua", play_worker, [s.LUA], _WORKER),
    "aseprite": Target("a.aseprite", play_look, s.aseprites),
    "atlas": Target("a.json", play_look, s.as_json(*s.ATLASES)),
    "starling": Target("a.xml", play_look, [s.STARLING]),
    "libgdx": Target("a.atlas", play_look, s.LIBGDX),
    "gif": Target("a.gif", play_look, [s.picture("GIF", "P", 3), s.picture("GIF", "RGBA", 2)]),
    "strips": Target("run.png", play_pack, _PICTURES, {"idle.png": s.picture()}),
    "tmx": Target("a.tmx", play_scene, [s.TMX, s.OLD_TMX], s.TILED_FILES),
    "tmj": Target("a.tmj", play_scene, s.as_json(s.TMJ, s.OLD_TMJ), s.TILED_FILES),
    "tx": Target("t.tx", lambda path: play_scene(path.with_name("a.tmx")), [s.TEMPLATE], s.TILED_FILES),
    "tsx": Target("a.tsx", play_look, [s.TILESET]),
    "terrain": Target("map.png", play_terrain, _PICTURES),
    "replay": Target("a.replay", play_replay, s.replays),
    "scripted-replay": Target("a.replay", play_replay, s.scripted_replays),
    "old-replay": Target("a.replay", partial(play_replay, layout=1, rules=1), s.old_replays),
}
