"""A small look on disk, saved again and again as an artist would."""

from PIL import Image

RED, BLUE = (255, 0, 0), (0, 0, 255)
LOOK = """
[sheet]
image = "blob.png"
cell = [8, 8]
hotspot = [4, 8]
points = { hand = [8, 4] }
boxes = { body = [1, 1, 6, 6] }

[clips]
walk = { frames = [0, 1, 2], fps = 10, direction = "pingpong", events = { step = 2 } }
fall = { frames = [1, 2], fps = 10, loop = false }

[programs.idle]
play = "walk"
next = { idle = 3, fall = 1 }
"""


def paint(folder, color):
    Image.new("RGBA", (32, 8), color).save(folder / "blob.png")


def blob(folder, text=LOOK):
    paint(folder, RED)
    (folder / "blob.look.toml").write_text(text)
    return folder / "blob.look.toml"
