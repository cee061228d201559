"""in_a_window.py ENGINE: draws in a real window, and prints as JSON what `test_opengl` asks about."""

import importlib
import json
import sys
import tempfile
from pathlib import Path

import numpy as np

import tickfolk as tf
from tickfolk.view.ground import BACKGROUND
from tickfolk.view.painter import painter_of

SIZE = WIDTH, HEIGHT = 480, 320
name = sys.argv[1]
engine = importlib.import_module(name)
adapter = importlib.import_module(f"tickfolk.adapters.{name}")
pyglet = importlib.import_module("pyglet")
pyglet.options["audio"] = ("silent",)
found = {}


def refusal(act):
    try:
        act()
    except tf.TickfolkError as error:
        return str(error)


def screen():
    pixels = np.zeros((HEIGHT, WIDTH, 4), np.uint8)
    pyglet.gl.glReadPixels(0, 0, *SIZE, pyglet.gl.GL_RGBA, pyglet.gl.GL_UNSIGNED_BYTE, pixels.ctypes.data)
    return pixels[::-1, :, :3].astype(int)


def clear():
    pyglet.gl.glClearColor(*(part / 255 for part in BACKGROUND), 1)
    pyglet.gl.glClear(pyglet.gl.GL_COLOR_BUFFER_BIT)


def compare(case, batch, expected):
    """How many pixels differ by more than rounding, and how many show anything."""
    clear()
    batch.draw()
    expected = np.asarray(expected).astype(int)
    wrong = (abs(screen() - expected) > 3).any(axis=2)
    found[case] = {"wrong": int(wrong.sum()), "drawn": int((expected != BACKGROUND).any(axis=2).sum())}


def crowd(look="knight", clip="walk", y_up=False, **settings):
    animator = tf.Animator(seed=3)
    xs, ys, headings = np.random.default_rng(5).integers(-40, 2000, (3, 60)) / 4 + 0.1
    ys = HEIGHT - ys if y_up else ys
    animator.add_many(tf.load(look), clip, xs, ys, heading=headings, random_phase=True, **settings)
    return animator


def same_as_compositor(case, animator):
    compare(case, adapter.Batch(animator), painter_of(animator).image(*SIZE))


found["no window"] = refusal(adapter.Batch(crowd()).draw)
window = (engine.Window if name == "arcade" else engine.window.Window)(*SIZE)
window.dispatch_events()

same_as_compositor("plain", animator := crowd())
animator.advance(0.3)
animator.add(tf.load("tree"), x=200, y=200, layer=1)
same_as_compositor("later, with another look", animator)
same_as_compositor("coloured", crowd(team_color="crimson", tint=(255, 200, 120), opacity=0.7, z=9))
same_as_compositor("mirrored", crowd("sheep", None))
same_as_compositor("scaled", crowd(scale=(-2, 1.5)))
same_as_compositor("turned", crowd(rotation=33, scale=2))
noise = np.random.default_rng(1).integers(0, 256, (3, 700, 700, 4), np.uint8)
for picture in noise:
    animator.add(tf.make_look(picture), x=0, y=400)
same_as_compositor("outgrowing the texture", animator)
compare("y up", adapter.Batch(crowd(y_up=True), y_up=True), painter_of(crowd()).image(*SIZE))

view = tf.View(tf.load_scene("hunters"))
batch = adapter.Batch(view)
view.advance(0.2)
view.camera.follow = player = view.world.actors("player")[0]
for zoom in (1, 2, 0.5):
    view.camera.zoom = zoom
    compare(f"view at zoom {zoom}", batch, view.image(SIZE))
view.camera.zoom = 2
x, y = batch.to_world(WIDTH / 2 + 20, HEIGHT / 2 + 40)
found["mouse from player"] = [round(x - player.x), round(y - player.y)]

adorned = tf.View(tf.load_scene("hunters"))
adorned.camera.follow = hunter = adorned.world.actors("hunter")[1]
adorned.sprite(hunter).label = tf.Label("Hunter \u5175", "gold", 16)
hunter.hurt(60)
adorned.camera.shake(9)
adorned.advance(0.1)
compare("a flash, a bar, a label and a shake", adapter.Batch(adorned), adorned.image(SIZE))
survivors = tf.View(tf.load_scene("survivors"))
survivors.world.actors("survivor").do({"status": "poison"}, {"hurt": 12})
for _ in range(3):
    survivors.advance(0.22)
compare("a fading number and a status", adapter.Batch(survivors), survivors.image(SIZE))
orchard = tf.View(tf.load_scene("platformer"))
orchard.camera.follow, orchard.camera.x = None, 1801
compare("parallax", adapter.Batch(orchard), orchard.image(SIZE))
island = tf.View(tf.load_scene("animals"))
island.camera.rotation, island.camera.y, island.scene.ground_layer = 5, 560, -10
compare("a turned island", adapter.Batch(island), island.image(SIZE))


class InParts:
    """Draws a square of the engine's own between the sky and the land."""

    def draw(self):
        adapter.Batch(island).draw(to_layer=-11)
        if name == "arcade":
            engine.draw_lbwh_rectangle_filled(100, 20, 200, 200, (255, 0, 0))
        else:
            engine.shapes.Rectangle(100, 20, 200, 200, (255, 0, 0)).draw()
        adapter.Batch(island).draw(from_layer=-10)


island.camera.rotation = 0
red = tf.make_look(np.full((200, 200, 4), (255, 0, 0, 255), np.uint8), hotspot=(0, 0))
square = island.animator.add(red, None, *island.camera.to_world(100, HEIGHT - 220), layer=-11)
expected = island.image(SIZE)
square.remove()
compare("the game's own between layers", InParts(), expected)
found["the land hides some of the square"] = int((screen() == (255, 0, 0)).all(axis=2).sum())

pyglet.gl.glViewport(WIDTH // 2, 20, WIDTH // 2, 200)
points = [batch.to_world(WIDTH * 3 / 4 + 20, 160)]
batch.draw()
pyglet.gl.glViewport(0, 0, *SIZE)
points.append(batch.to_world(WIDTH * 3 / 4 + 20, 160))
found["mouse in a viewport"] = [[round(x - player.x), round(y - player.y)] for x, y in points]
if name == "arcade":
    with (half := engine.Camera2D(viewport=engine.LBWH(160, 40, 160, 200), zoom=2)).activate():
        found["y up in a viewport"] = (
            adapter.Batch(crowd(), y_up=True).to_world(200, 90),
            half.unproject((200, 90))[:2],
        )

if name == "arcade":
    own = engine.SpriteList()
    own.append(engine.SpriteCircle(30, (255, 0, 0, 128), center_x=100, center_y=100))
else:
    own = engine.sprite.Sprite(engine.image.SolidColorImagePattern((255, 0, 0, 128)).create_image(60, 60))
pictures = []
for between in (lambda: None, batch.draw):
    own.draw()
    between()
    clear()
    own.draw()
    pictures.append(screen())
found["own sprites are undisturbed"] = bool((pictures[0] == pictures[1]).all() and pictures[0].max() > 100)

scaled = tf.Animator()
scaled.add(tf.load("knight"), x=WIDTH / 2 + 20, y=HEIGHT / 2 - 10, scale=2)
(moved := tf.Animator()).add(tf.load("knight"), x=1010, y=505)
if name == "arcade":
    engine.Camera2D(position=(1000, 500), zoom=2).use()
else:
    window.view = engine.math.Mat4().translate((WIDTH / 2 - 2000, HEIGHT / 2 - 1000, 0)).scale((2, 2, 1))
compare("the engine's camera", adapter.Batch(moved, y_up=True), painter_of(scaled).image(*SIZE))
found["mouse through that camera"] = adapter.Batch(moved, y_up=True).to_world(WIDTH / 2 + 20, HEIGHT / 2 + 10)

speaker = adapter.Speaker(view, volume=0.5)
player.hurt(1)
events = view.advance(0.05)
found["sounds"] = speaker.play(events), [voice.volume for voice in speaker._voices if voice.playing]
before = set(speaker._voices)
stop = speaker._play(view.scene.sounds["hit"], 1, looped=True)
(voice,) = set(speaker._voices) - before
found["loop"] = [voice.loop, voice.playing, stop(), voice.playing]
with tempfile.TemporaryDirectory() as folder:
    view.scene.sounds["hit"] = Path(folder, "bad.wav")
    view.scene.sounds["hit"].write_text("no sound at all")
    found["bad sound"] = refusal(lambda: speaker.play(events))
print(json.dumps(found))
