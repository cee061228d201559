"""Small sound files of every format that tickfolk reads, from which damaged ones are made."""

import io
import json
import struct
import tomllib
import zlib
from base64 import b64encode

import art_files as ase
import msgspec
import numpy as np
from formats.cnc import cnc_files
from PIL import Image
from skirmish import meddle, skirmish
from trust.save_files import FIXTURES, body_of, sealed

import tickfolk as tf
from tickfolk.formats import mng
from tickfolk.formats.mng.chunks import pack
from tickfolk.formats.saves import envelope
from tickfolk.formats.stock import STOCK

PIXELS = np.random.default_rng(1).integers(0, 256, (16, 32, 4), np.uint8)
PIXELS[:4] = 0


def picture(form="PNG", mode="RGBA", frames=1):
    first, *more = (Image.fromarray(np.roll(PIXELS, n)).convert(mode) for n in range(frames))
    file = io.BytesIO()
    first.save(file, form, **({"save_all": True, "append_images": more} if more else {}))
    return file.getvalue()


def stock(folder, *names):
    return [next((STOCK / folder).glob(f"{name}.*toml")).read_bytes() for name in names]


LOOK = """# Héros
format = 1
[sheet]
image = "a.png"
cell = [4, 4]
hotspot = [2, 3]
facings = ["right"]
mirror = true
[clips]
idle = { frames = [0, 0, 1], fps = 6 }
walk = { start = 5, count = 8, fps = 16 }
"""
GROUND = (
    'format = 1\nimage = "a.png"\ntile = 4\n[[layers]]\ntiles = [0, 1]\n[[layers]]\non = "#"\ntiles = [2]\n'
)
SCENE = '''format = 1
title = "Forêt"
tick_rate = 30
seed = 1
[grid]
cell = 32
legend = { o = "clear", H = { height = 1 }, "=" = { land = "water", bridge = true } }
rows = """
#####
#oH=#
#o.o#
"""
[vars]
score = 2.5
[zones]
exit = [32, 32, 64, 32]
bog = [[[0, 0], [90, 0], [0, 90]], [40, 40, 8, 8]]
[cosmetics]
events.hit = { flash = { color = "red", for = "2t" }, number = { size = 12, rise = 9 }, shake = 2, look = "puff" }
statuses.slow = { tint = [0, 0, 255], look = "spark", behind = true }
bars.anyone = { size = [20, 4], above = 2, color = "team" }
[[parallax]]
layer = -3
factor = [0.5, 1]
repeat = [64, 0]
[waypoints]
on = "o"
[[spawn]]
kind = "hunter"
on = "H"
heading = 90
[[spawn]]
kind = "wanderer"
team = "red"
count = 2
vars = { gold = 3 }
health = 250
[[props]]
look = "a.look.toml"
at = [[40, 40]]
[teams]
red = "#ec4a3c"
[view]
ground = "a.ground.toml"
projection = "isometric"
tile = [48, 24]
center = [39, 35]
zoom = 2
'''
WIZARD = """format = 1
name = "wizard"
extends = "player"
radius = 4
start = "cast"
vars = { mana = 9, role = 0 }
harm = { fire = 2, shot = 0.5 }
[states.cast]
enter = [{ set = { max_health = "200 + mana", heading = 0 } }, { to = "world", add = { score = 1 } }]
exit = [{ to = "owner", signal = "gone" }, { event = "left", amount = "time * 2" }]
when = [
  { if = "role == 1", go = { bolt = 3, blade = 1 } },
  { near = ["enemy", "ally"], within = 300, if = "0 < mana <= 9 and not role", cooldown = "100ms", do = [
    { spawn = "wizard", spread = 30, aim = "lead", distance = 12, team = "red", vars = { role = 1 } },
    { add = { mana = "-1 if count('anyone', 99) else clamp(sin(x) // 2, -1, 0)" } },
    { to = "target", status = "hex", for = "1s", every = "50ms", stacks = 3, speed_scale = 0.5, do = [
      { hurt = "1 + owner.mana % 2", cause = "fire" }, { carve = 2, chance = 0.5 },
    ] },
  ] },
  { inside = "exit", after = "200ms", do = [{ heal = "random(1, world.score)" }, { cure = "hex" }], go = "charge" },
]
[states.charge]
move = "dash"
speed = "40 * max(mana, 1)"
when = [{ impact = true, go = "cast" }]
[states.bolt]
move = "fly"
speed = 900
hits = "anyone"
pierce = 2
homing = 90
bounces = 3
cause = "fire"
damage = "2 + other.has('hex') / sqrt(distance)"
on_hit = [{ to = "enemy", within = 50, cone = 180, in_sight = true, most = 2, falloff = true, knock = 80 }]
[states.blade]
move = "orbit"
distance = "20 + owner.mana"
turn = -360
"""
HILLS = """[terrain]
image = "a.png"
water = 15
wind = 25
[[spawn]]
kind = "goat"
at = [12, -20]
[view]
size = [64, 48]
"""
MAP = "type octile\nheight 3\nwidth 4\nmap\n..@.\n.T..\nGSW.\n"
CONF = """[idle]
graphic=stand
loop=500 s
nextstate=yawn yawn idle
hotspot=2 3
[yawn]
graphic=yawn
loop=2 x
nextstate=idle
[walk]
pics=stand.png
fps=10
hotspot=1 1
"""
LUA = """dirname = path.dirname(__file__) --[[ é ]]
local all = {}
add_animation(all, "stand", dirname, "stand", {1, 1})
wl.Descriptions():new_critter_type{
  name = "du" .. 'ck', animation_directory = dirname, animations = all,
  spritesheets = { idle = { basename = "stand", fps = 15, frames = 5, rows = 2, columns = 4,
    hotspot = { 1, -2 }, play_once = true, sound_effect = { path = dirname .. "quack", priority = 50 } } }
}
"""
_BOX = {"x": 0, "y": 0, "w": 4, "h": 2}
_ENTRY = {"frame": _BOX, "rotated": True, "spriteSourceSize": _BOX, "sourceSize": {"w": 6, "h": 6}}
_TAG = {"name": "walk", "from": 0, "to": 1, "direction": "pingpong", "repeat": "2"}
_SLICE = {"name": "hit", "keys": [{"frame": 0, "bounds": _BOX, "pivot": {"x": 1, "y": 1}}]}
ATLASES = [
    {
        "frames": [{"filename": f"a {n}", "duration": 80, **_ENTRY} for n in range(2)],
        "meta": {"image": "a.png", "frameTags": [_TAG], "slices": [_SLICE], "scale": "1"},
    },
    {"frames": {"a": {**_ENTRY, "anchor": {"x": 0.5, "y": 1}}}, "animations": {"go": ["a"]}},
]
STARLING = """<?xml version="1.0" encoding="UTF-8"?>
<TextureAtlas imagePath="a.png"><!-- é -->
<SubTexture name="hero_walk0.png" x="0" y="4" width="4" height="2" pivotX="2" pivotY="3.5"/>
<SubTexture name="hero_walk1.png" x="4" y="4" width="4" height="2" rotated="true"
frameX="-1" frameY="-1" frameWidth="6" frameHeight="6"/>
<SubTexture name="left_idle" x="8" y="4" width="4" height="4"/>
</TextureAtlas>
"""
LIBGDX = [
    """
a.png
size: 32,16
format: RGBA8888
filter: Nearest,Nearest
repeat: none
héros_walk
  rotate: true
  xy: 2, 4
  size: 4, 2
  orig: 6, 6
  offset: 1, 1
  index: 0
""",
    "a.png\npma:true\nL\nbounds:0,4,4,2\noffsets:1,1,6,6\nrotate:270\n\na.png\nR\nindex:1\nbounds:8,4,4,4\n",
]
TILESET = """<tileset firstgid="1" name="é" tilewidth="8" tileheight="8" tilecount="8" columns="4"
margin="0" spacing="0">
<image source="a.png" width="32" height="16" trans="ff00ff"/><tileoffset x="0" y="1"/>
<tile id="6"><properties><property name="solid" type="bool" value="true"/></properties></tile>
<tile id="3"><animation><frame tileid="0" duration="100"/><frame tileid="1" duration="50"/></animation></tile>
</tileset>"""
_CELLS = b64encode(zlib.compress(struct.pack("<4I", 1, 2, 0, 4))).decode()
TMX = f"""<map version="1.10" tiledversion="1.10.2" renderorder="right-down" nextlayerid="9" nextobjectid="99"
orientation="orthogonal" width="2" height="2" tilewidth="8" tileheight="8" infinite="0">
{TILESET}
<layer name="a" width="2" height="2" opacity="0.5"><data encoding="csv">1,2,3,4</data></layer>
<group name="g" offsetx="1" offsety="2" tintcolor="#ff8080">
<layer name="b" width="2" height="2"><data encoding="base64" compression="zlib">{_CELLS}</data></layer>
</group>
<objectgroup name="things">
<object id="1" type="wanderer" x="8" y="8"><point/></object>
<object id="2" gid="4" x="8" y="8" width="8" height="8" rotation="90"/>
<object id="3" name="beat" x="2" y="2"><polyline points="0,0 8,0"/></object>
</objectgroup>
<imagelayer name="i"><image source="a.png"/></imagelayer>
</map>"""
_SIZES = {"tilewidth": 8, "tileheight": 8, "tiledversion": "1.10.2", "version": "1.10"}
_SHEET = {"image": "a.png", "imagewidth": 32, "imageheight": 16, "columns": 4, "tilecount": 8}
_LAYER = {"id": 1, "name": "a", "opacity": 1, "visible": True, "x": 0, "y": 0, "width": 2, "height": 1}
TMJ = {
    "type": "map",
    "orientation": "isometric",
    "renderorder": "right-down",
    "infinite": False,
    "width": 2,
    "height": 1,
    "nextlayerid": 2,
    "nextobjectid": 1,
    **_SIZES,
    "tilesets": [{"firstgid": 1, "name": "t", "margin": 0, "spacing": 0, **_SHEET, **_SIZES}],
    "layers": [{"type": "tilelayer", "data": [1, 2], **_LAYER}],
}
OLD_TMX = """<!DOCTYPE map SYSTEM "map.dtd">
<map orientation="orthogonal" renderorder="left-up" width="4" height="4" tilewidth="8" tileheight="8" infinite="1">
<properties><property name="view" value="side"/><property name="c" type="color" value="#ff102030"/>
<property name="l" type="list"><item type="int" value="1"/></property></properties>
<tileset firstgid="1" source="t.tsx"/>
<tileset firstgid="9" name="c"><tile id="0" x="1" y="1" width="12" height="12"><image source="a.png"/>
<objectgroup><object x="0" y="0"><polygon points="0,0 8,8 0,8"/></object></objectgroup></tile></tileset>
<layer name="solid" parallaxx="0.5"><data><chunk x="-2" y="0" width="2" height="2">
<tile gid="1"/><tile/><tile gid="9"/><tile gid="2147483657"/></chunk></data></layer>
<objectgroup draworder="index"><object template="t.tx" x="2" y="9" opacity="0.5"/><object gid="9" x="1" y="4"/>
<object name="Player" x="1" y="1"><properties><property name="count" value="1"/></properties></object>
</objectgroup><imagelayer x="1" y="2" repeatx="1"><image source="a.png"/></imagelayer>
</map>"""
TEMPLATE = """<template><tileset firstgid="1" source="t.tsx"/><object name="crate" gid="2" width="8" height="8">
<properties><property name="f" type="file" value="a.png"/></properties></object></template>"""
TILED_FILES = {"a.png": picture(), "t.tsx": TILESET, "t.tx": TEMPLATE, "a.tmx": OLD_TMX}
_OLD_TILES = {
    "tiles": {"1": {"animation": [{"tileid": 0, "duration": 50}]}},
    "tileproperties": {"1": {"solid": "true"}},
    "tilepropertytypes": {"1": {"solid": "bool"}},
}
_THINGS = [{"template": "t.tx", "x": 1, "y": 8}, {"x": 1, "y": 1, "polygon": [{"x": 0, "y": 4}], "text": {}}]
OLD_TMJ = {
    "width": 2,
    "height": 2,
    **_SIZES,
    "properties": {"wave": 1},
    "tilesets": [{"firstgid": 1, "image": "a.png", "tileoffset": {"x": 1, "y": 0}, **_SIZES, **_OLD_TILES}],
    "layers": [
        {
            "type": "tilelayer",
            "encoding": "base64",
            "compression": "zlib",
            "data": _CELLS,
            **_LAYER,
            "height": 2,
        },
        {"type": "group", "layers": [{"type": "objectgroup", "objects": _THINGS}]},
    ],
}
_RUNS = "".join(f"{action}={n},2,1\n" for n, action in enumerate(cnc_files.SEQUENCE))
ART = f"""[GI] ; é
Sequence=S
Crawls=yes
FireUp=1
PrimaryFireFLH=80,0,85
[S]
{_RUNS}
[BOOM]
Image=GI
Rate=300
Start=0
End=4
LoopStart=1
LoopEnd=3
LoopCount=2
Next=BOOM
"""
RULES = """[InfantryTypes]
1=GI
[Animations]
1=BOOM
[GI]
Strength=125
Speed=4
Sight=5
Primary=Gun
[Gun]
Damage=15
ROF=20
Range=4
Burst=2
"""
SHP = cnc_files.numbered_shp(48)
MOD = {"art.ini": ART, "rules.ini": RULES, "gi.shp": SHP, "unittem.pal": cnc_files.palette()}
ARCHIVES = [
    cnc_files.mix({"gi.shp": SHP}, listed=True),
    cnc_files.mix({"conquer.mix": cnc_files.mix({"gi.shp": SHP})}, old_style=True),
]


def films():
    still = picture()[8:]
    looped = [
        pack("MHDR", struct.pack(">7I", 40, 20, 100, 0, 0, 0, 459)),
        pack("FRAM", bytes([1, 0, 2, 0, 0, 0, 0, 0, 0, 9])),
        pack("LOOP", bytes([0, 0, 0, 0, 2])),
        pack("DEFI", struct.pack(">HBBii", 0, 0, 0, 2, 1)),
        *(still, pack("ENDL", bytes(1)), pack("MEND")),
    ]
    return [mng.encode([PIXELS[:2, :2]] * 2, [100, 200]), mng.SIGNATURE + b"".join(looped)]


def aseprites(folder):
    marks = ase.tags(("walk", 0, 2, 2, 3)), ase.slices("hit", (0, 0, 0, 1, 1, 1, 1))
    dot = [[ase.RED]]
    layers = [ase.layer(), ase.layer(sort=1), ase.layer(level=1, blend=12), ase.cel(0, dot), ase.cel(2, dot)]
    colours = ase.chunk(0x2019, struct.pack("<3I8xH4BH4B", 2, 0, 1, 0, *ase.RED, 0, *ase.BLUE))
    return [
        ase.strip(folder / "seed", 3, *marks).read_bytes(),
        ase.aseprite(folder / "seed", [layers]).read_bytes(),
        ase.aseprite(folder / "seed", [[colours, ase.layer(), ase.cel(0, [[1]])]], bits=8).read_bytes(),
    ]


def coven(space):
    """A recording that starts with statuses, cooldowns and pierced bodies, and has each command for such rules."""
    world, wizard = tf.World(space), tf.make_kind("wizard", tomllib.loads(WIZARD))
    world.zones["exit"] = (0, 0, 50, 50)
    first, second, third = (
        world.spawn(wizard, x, 30, team=team) for x, team in ((20, "red"), (60, "blue"), (90, None))
    )
    first.do({"status": "ward", "harm_scale": 0.5, "every": "30ms", "do": [{"add": {"gold": "world.score"}}]})
    first.do({"status": "haste", "for": "5s", "speed_scale": 2})
    world.random()
    for _ in range(10):
        world.step()
    recording = world.record()
    world.spawn(wizard, 40, 20, owner=first, velocity=(30, 0), vars={"mana": 2, "max_health": 9})
    world.adopt(first, 70, 20)
    second.do({"spawn": wizard, "speed": 50, "owned": False}, {"to": "anyone", "within": 99, "hurt": "mana"})
    second.knock(50, -50)
    second.owner, third.vars["mana"], third.speed_scale = first, 1, 2
    world.vars["score"], world.zones["bog"] = world.random(), [(0, 0), (90, 0), (0, 90)]
    world.step()
    world.update_kinds(tf.make_kind("wizard", {"extends": "wizard", "tick_rate": 25}, [wizard]))
    world.step()
    return recording


def scripted_replays(folder):
    for space in (
        tf.Grid(np.zeros((3, 4), bool)),
        tf.Terrain(np.arange(48 * 128).reshape(48, 128) >= 40 * 128),
    ):
        coven(space).save(folder / "seed")
        yield envelope.unseal((folder / "seed").read_bytes())[0]


def replays(folder):
    """Their bodies, without the envelope: four new ones, and those of `old_replays` saved again."""
    hills = tf.World(tf.Terrain(np.arange(48 * 64).reshape(48, 64) >= 40 * 64, water=46), 50)
    hills.spawn("sheep", 20, 20)
    hills.space.carve(50, 40, 4)
    parade = tf.World(tf.Grid(np.zeros((4, 4), bool), 256), 15)
    parade.spawn_many("soldier", [200, 700], [200, 700], team="red")
    parade.spawn("flamer", 500, 500, team="blue")
    busy = skirmish(1)
    keep = tf.load_scene("hunters").world
    for world in (hills, parade, busy, keep):
        for _ in range(1 if world is hills else 12):
            world.step()
        recording = world.record()
        actor = world.actors()[0]
        actor.hurt(1, cause="fire")
        actor.control((1, 0), fire=True)
        if world is hills:
            world.space.carve(10, 40, 3)
            world.space.wind = 5
            world.spawn("goat", 40, 10)
        else:
            actor.go_to(100, 100)
            actor.patrol([(50, 50), (90, 90)])
            world.shut(1, 1)
        if world is busy:
            meddle(world)
        for _ in range(2):
            world.step()
        recording.save(folder / "seed")
        yield envelope.unseal((folder / "seed").read_bytes())[0]
    for body in old_replays(folder):
        (folder / "seed").write_bytes(sealed(body, layout=1, rules=1))
        tf.Recording.load(folder / "seed").save(folder / "seed")
        yield envelope.unseal((folder / "seed").read_bytes())[0]


def old_replays(folder):
    """Bodies of format 1, with every move and command among them, and few ticks."""
    for path in sorted(FIXTURES.glob("released-mid-action/*.replay")):
        body = body_of(path)
        body["steps"] = [
            step for i, step in enumerate(body["steps"]) if isinstance(step, list) or i % 25 == 0
        ]
        yield msgspec.msgpack.encode(body)


def as_json(*each):
    return [json.dumps(data, indent=1) for data in each]
