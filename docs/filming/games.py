"""The four games, side by side, as their scripts play them."""

from PIL import Image

from filming.saving import STRIDE, picture
from filming.staging import Sketch
from tickfolk.tools.shows.launcher import open_show

SIZE, GAP, FRAMES = (400, 225), 4, 50
# The world's variables to start with, the ticks before the shot, the camera's zoom, and how far it is then moved.
SHOTS = {
    "survivors": ({"clock": 335}, 800, 1, (0, -55)),
    "towers": ({"wave": 6, "countdown": 0, "gold": 1200}, 1500, 0.625, (-4, -16)),
    "platformer": ({}, 150, 1, (130, 40)),
    "artillery": ({}, 370, 1, (30, 10)),
}


def shot(name):
    numbers, ticks, zoom, (across, down) = SHOTS[name]
    game = open_show(name, None, None, {})
    game.world.vars.update(numbers)
    if name == "survivors":
        game.hero.harm_scale = 0
        for upgrade in [1, 2, 3, 4, 5, 6] * 2:
            game.hero.vars["taken"] = upgrade
            game.world.step()
    for _ in range(ticks):
        game.step(scripted=True)
    game.scripted, game.camera.size, game.camera.zoom = True, SIZE, zoom
    game.view.refresh()
    game.before_draw()
    place, game.camera.follow = (game.camera.x + across, game.camera.y + down), None
    for _ in range(FRAMES):
        game.advance(STRIDE / 60)
        game.before_draw()
        game.camera.x, game.camera.y = place  # a camera that stands still keeps the file small
        sketch = Sketch(game.view.image())
        sketch.tag((46, 16), name)
        yield sketch.image()


@picture("games.gif")
def games():
    width, height = SIZE
    frames = [Image.new("RGB", (2 * width + GAP, 2 * height + GAP), "white") for _ in range(FRAMES)]
    for number, name in enumerate(SHOTS):
        for frame, part in zip(frames, shot(name), strict=True):
            frame.paste(part, (number % 2 * (width + GAP), number // 2 * (height + GAP)))
    return frames
