"""Sets up a view, and draws explanations over it."""

from pathlib import Path

import numpy as np
import pygame
from PIL import Image, ImageDraw, ImageFont

import tickfolk as tf
from tickfolk.adapters.pygame import Batch

ORCHARD = Path(tf.__file__).parent / "stock" / "maps" / "orchard.tmx"
INK, PAPER, GREY = "#20242e", "#f2f0e8", "#9aa3b5"
YELLOW, RED, BLUE, GREEN = "#ffd84a", "#ff7a66", "#6fd0ff", "#a6f08a"
ISLAND = """
tick_rate = 50
terrain = { image = "island", sky = "island.sky", water = 660 }
"""


def stage(scene, size, center=None, zoom=1):
    """A view of a scene: the text of one, or a name or a file that `load_scene` takes."""
    if "\n" in str(scene):
        Path("stage.scene.toml").write_text(scene)
        scene = "stage.scene.toml"
    view = tf.View(tf.load_scene(scene))
    view.camera.size, view.camera.zoom, view.camera.follow = size, zoom, None
    if center:
        view.camera.x, view.camera.y = center
    return view


def run(view, seconds):
    """Let time pass, and return the events."""
    return [event for _ in range(round(seconds * 60)) for event in view.advance(1 / 60)]


def trails(view, actors, seconds):
    """Let time pass, and return the points that each actor passed."""
    points = []
    for _ in range(round(seconds * 60)):
        points.append([(actor.x, actor.y) for actor in actors])
        view.advance(1 / 60)
    return list(zip(*points, strict=True))


def image_of(surface):
    return Image.frombytes("RGB", surface.get_size(), pygame.image.tobytes(surface, "RGB"))


def drawn(animator, size, background):
    surface = pygame.Surface(size, depth=32)
    surface.fill(background)
    Batch(animator).draw(surface)
    return image_of(surface)


class Sketch:
    """Smooth lines and tags over a picture. Over a view, its points and radii are the world's."""

    FINE = 3

    def __init__(self, under):
        self.camera = under.camera if isinstance(under, tf.View) else None
        self.under = (under.image() if self.camera else under).convert("RGBA")
        self.over = Image.new("RGBA", (self.under.width * self.FINE, self.under.height * self.FINE))
        self.pen = ImageDraw.Draw(self.over)

    def _at(self, point):
        return np.array(self.camera.to_screen(*point) if self.camera else point, float) * self.FINE

    def line(self, points, color, width=2, edge=True):
        points = [tuple(self._at(point)) for point in points]
        if edge:
            self.pen.line(points, INK + "90", round((width + 2) * self.FINE), joint="curve")
        self.pen.line(points, color, round(width * self.FINE), joint="curve")

    def dot(self, point, color, pixels=3.5):
        self.pen.circle(tuple(self._at(point)), pixels * self.FINE, color, INK, self.FINE)

    def sector(self, center, radius, color, degrees=(0, 360)):
        middle, reach = self._at(center), radius * self.FINE * (self.camera.zoom if self.camera else 1)
        self.pen.pieslice((*(middle - reach), *(middle + reach)), *degrees, color + "28", color, self.FINE)

    def box(self, rect, color):
        left, top, width, height = rect
        corners = (*self._at((left, top)), *self._at((left + width, top + height)))
        self.pen.rectangle(corners, color + "40", color, self.FINE + 1)

    def text(self, point, words, color="white", size=14, anchor="mm"):
        font = ImageFont.load_default(size * self.FINE)
        self.pen.text(tuple(self._at(point)), words, color, font, anchor, 4 * self.FINE, "center")

    def tag(self, point, words, color="white", shift=(0, 0), leader=False):
        """Words on a dark plate, `shift` pixels from the point."""
        start = self._at(point)
        middle, font = tuple(start + np.multiply(shift, self.FINE)), ImageFont.load_default(13 * self.FINE)
        if leader:
            self.pen.line([tuple(start), middle], INK, self.FINE + 1)
        half = np.array([font.getlength(words) / 2 + 6 * self.FINE, 10 * self.FINE])
        self.pen.rounded_rectangle((*(middle - half), *(middle + half)), 5 * self.FINE, INK)
        self.pen.text(middle, words, color, font, "mm")

    def image(self):
        return Image.alpha_composite(self.under, self.over.reduce(self.FINE)).convert("RGB")


def panels(*captioned, gap=4):
    """Pictures side by side, each over its caption."""
    height = max(image.height for image, _ in captioned)
    foot = 12 + 18 * max(len(caption.splitlines()) for _, caption in captioned)
    lefts = np.cumsum([0] + [image.width + gap for image, _ in captioned]).tolist()
    sketch = Sketch(Image.new("RGB", (lefts[-1] - gap, height + foot), INK))
    for left, (image, caption) in zip(lefts, captioned, strict=False):
        sketch.under.paste(image.convert("RGB"), (left, 0))
        sketch.text((left + image.width / 2, height + foot / 2), caption)
    return sketch.image()
