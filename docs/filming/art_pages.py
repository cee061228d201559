"""Pictures for the pages on art, scenes and drawing."""

import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
from PIL import Image

import tickfolk as tf
from filming.saving import picture
from filming.staging import (
    BLUE,
    GREEN,
    GREY,
    INK,
    ORCHARD,
    PAPER,
    RED,
    YELLOW,
    Sketch,
    drawn,
    panels,
    run,
    stage,
)


@picture("animator.png")
def animator_settings():
    settings = [
        {"heading": 0},
        {"heading": 90},
        {"heading": 225},
        {"scale": 2},
        {"z": 24},
        {"rotation": 30},
        {"opacity": 0.4},
        {"tint": "gold"},
        {"team_color": "red"},
        {},
    ]
    animator, knight, captions = tf.Animator(), tf.load("knight"), []
    for number, setting in enumerate(settings):
        x, y = 68 + 136 * (number % 5), 112 + 148 * (number // 5)
        sprite = animator.add(
            knight, "walk", x, y, **{"scale": 3, "heading": 45, "team_color": "royalblue"} | setting
        )
        words = [f"{key}={value!r}".replace("'", '"') for key, value in setting.items()]
        captions.append(((x, y + 27), words[0] if words else "attach(...)"))
    animator.add(tf.load("lantern")).attach(sprite, "hand")
    animator.advance(0.2)
    sketch = Sketch(drawn(animator, (680, 306), PAPER))
    for point, words in captions:
        sketch.tag(point, words)
    return sketch.image()


@picture("looks.png")
def looks():
    look, sketch = tf.load("knight"), Sketch(Image.new("RGB", (760, 350), PAPER))

    def put(frame, corner, zoom):
        image = look.image(frame).resize((32 * zoom, 32 * zoom), Image.Resampling.NEAREST)
        sketch.under.alpha_composite(image, corner)

    walk = look.clips["walk"]
    sketch.text((302, 18), 'the clip "walk": its steps, for four of its eight facings', INK)
    for row, heading in enumerate((0, 90, 180, 270)):
        sketch.text((48, 68 + 78 * row), f"heading\n{heading}", INK, 13)
        for step, frame in enumerate(walk.frames(heading)):
            put(frame, (86 + 54 * step, 30 + 78 * row), 2)
            sketch.text((118 + 54 * step, 98 + 78 * row), str(frame), "#6b7385", 10)

    sprite = tf.Animator().add(look, "walk", 642, 248, scale=6, heading=45)
    sketch.text((642, 18), "one frame", INK)
    put(sprite.frame, (546, 80), 6)
    sketch.line([(546, 80), (738, 80), (738, 272), (546, 272), (546, 80)], GREY, 1, edge=False)
    for point, words, color, shift in (
        ((sprite.x, sprite.y), "hotspot", RED, (40, 46)),
        (sprite.point("hand"), 'the point "hand"', YELLOW, (-26, 76)),
    ):
        sketch.tag(point, words, color, shift, leader=True)
        sketch.dot(point, color, 5)
    return sketch.image()


@picture("scenes.png")
def scenes():
    rows = [
        "...........",
        ".T.....T...",
        ".....,..B..",
        ".P,,,,.....",
        ".....,..~~.",
        ".%%%.,.~~~~",
        ".%%%.,.~~~~",
    ]
    view = stage(
        f'''
        spawn = [
            {{ kind = "player", on = "P" }},
            {{ kind = "wanderer", count = 4, on = ",%", team = ["tomato", "royalblue"] }},
        ]
        looks = {{ wanderer = ["farmer", "maid"] }}
        props = [{{ look = "tree", on = "T", play = "young_oak" }}, {{ look = "bush", on = "B" }}]
        view = {{ ground = "meadow" }}
        grid.legend = {{ T = "wall", B = "wall", P = "clear", "," = "clear", "%" = "clear" }}
        grid.rows = """{chr(10).join(rows)}"""
        ''',
        (352, 224),
    )
    text = Sketch(Image.new("RGB", (352, 224), "#2c3240"))
    colors = {"T": GREEN, "B": GREEN, "P": RED, "~": BLUE, ",": YELLOW, "%": YELLOW}
    for (row, column), character in np.ndenumerate([list(row) for row in rows]):
        if character in colors:
            text.box((32 * column + 2, 32 * row + 2, 28, 28), colors[character])
        text.text((32 * column + 16, 32 * row + 16), character, colors.get(character, GREY), 22)
    return panels(
        (text.image(), "the rows of a scene file"), (view.image(), "with its ground, props and actors")
    )


@picture("drawing.png")
def drawing():
    view = stage(
        '''
        spawn = [{ kind = "player", at = [80, 80] }, { kind = "guard", at = [30, 140], heading = 270 }]
        props = [{ look = "tree", on = "T", play = "pine" }]
        view = { ground = "meadow", background = "#2c3240" }
        [grid]
        legend = { T = "wall", "," = "clear" }
        rows = """
        .....
        T....
        ,,,,,
        ...~~
        ..~~~
        """
        ''',
        (240, 220),
    )
    plain = view.image()
    view.camera.rotation = 30
    turned = view.image()
    view.camera.rotation, view.camera.projection = 0, tf.Projection.isometric(tile=(46, 23))
    return panels(
        (plain, "top-down"), (turned, "camera.rotation = 30"), (view.image(), "Projection.isometric()")
    )


@picture("cosmetics.png")
def cosmetics():
    view = stage(
        """
        grid = { size = [12, 4] }
        spawn = [{ kind = "wanderer", at = [[52, 90], [108, 90], [164, 90], [220, 90], [276, 90], [332, 90]] }]
        looks = { wanderer = "swordsman" }
        view = { ground = "keep" }
        [cosmetics]
        events.struck = { flash = { color = "white", for = "1s" } }
        events.counted = { number = { color = "gold", size = 22, for = "2s" } }
        statuses = { poison = { tint = "#70ff70" }, burning = { look = "flame" } }
        bars = { wanderer = { hide_full = true, size = [52, 9] } }
        """,
        (680, 170),
        (192, 66),
        zoom=2,
    )
    folk = view.world.actors()
    folk.speed_scale = 0
    view.catch_up()
    folk[0].do({"event": "struck"})
    folk[1].do({"event": "counted", "amount": 30})
    folk[2].health = 60
    folk[3].do({"status": "poison"})
    folk[4].do({"status": "burning"})
    view.sprite(folk[5]).label = tf.Label("Halt!", size=18)
    folk.heading = 45
    run(view, 0.15)
    sketch = Sketch(view)
    for actor, words in zip(folk, ("flash", "number", "bar", "tint", "look", "label"), strict=True):
        sketch.tag((actor.x, actor.y), words, shift=(0, 22))
    return sketch.image()


@picture("tiled.png")
def tiled():
    view = stage(ORCHARD, (380, 300), (1110, 410))
    land, art = view.world.space, view.image()
    window = np.s_[260:560, 920:1300]
    pixels = np.full((300, 380, 3), (44, 50, 64), np.uint8)
    for mask, color in (
        (land.ladders, (111, 208, 255)),
        (land.platforms, (166, 240, 138)),
        (land.solid, (120, 130, 152)),
    ):
        pixels[mask[window]] = color
    sketch = Sketch(view)
    sketch.under = Image.fromarray(pixels).convert("RGBA")
    for thing in view.scene.objects:
        if thing.actors:
            if len(thing.points) > 1:
                sketch.line(np.add(thing.points, (0, -3)), RED)
            sketch.box(thing.actors[0].box, YELLOW)
    sketch.tag((1040, 540), "land")
    sketch.tag((1056, 436), "platform", GREEN)
    sketch.tag((1150, 350), "ladder", BLUE)
    sketch.tag((1020, 345), "spawn points", YELLOW)
    sketch.tag((1040, 492), "patrol", RED)
    return panels((art, "a Tiled map, as it is drawn"), (sketch.image(), "what the world takes from it"))


@picture("preview.png")
def preview():
    from playwright.sync_api import sync_playwright

    command = [sys.executable, "-m", "tickfolk", "preview", "knight", "--out", "page.html"]
    subprocess.run(command, check=True, capture_output=True)
    with sync_playwright() as driver:
        quiet = ["--disable-gpu", "--disable-background-networking", "--disable-component-update"]
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"), args=quiet)
        tab = browser.new_page(viewport={"width": 920, "height": 790})
        tab.goto(Path("page.html").resolve().as_uri())
        tab.wait_for_selector("h1")
        tab.keyboard.press("Space")  # pause
        for switch in ("Hotspots", "Points"):
            tab.get_by_text(switch, exact=True).click()
        tab.screenshot(path="page.png")
    return Image.open("page.png").convert("RGB")
