"""The hearts, the coins, the clock and the end, all read from the world."""

from functools import cache

from PIL import Image, ImageEnhance

import tickfolk as tf
from tickfolk.templates.widgets import GOLD, RED, clock, draw_outcome

ICON_ZOOM = 3


def draw(pen: tf.Pen, scene: tf.Scene, hero: tf.Actor, hearts: int) -> None:
    numbers, camera = scene.world.vars, scene.camera
    health = 0 if hero.gone else hero.health
    for heart in range(hearts):
        _draw_icon(pen, 14 + 46 * heart, _icon(scene.looks_of("heart")[0], faded=heart >= health))
    left = 36 + 46 * hearts
    _draw_icon(pen, left, _icon(scene.looks_of("doubloon")[0]))
    coins, time = f"{numbers['coins']:.0f} / {numbers['all_coins']:.0f}", clock(numbers["clock"])
    pen.text((left + 52, 34), coins, GOLD, 28, (0, 0.5))
    pen.text((camera.size[0] - 16, 34), time, size=28, anchor=(1, 0.5))
    if numbers["outcome"]:
        words, color = ("You reached the flag!", GOLD) if numbers["outcome"] > 0 else ("Out of hearts.", RED)
        at = None if hero.gone else camera.to_screen(hero.x, hero.y)
        draw_outcome(pen, camera.size, words, color, f"{time}     {coins} coins", at)


@cache
def _icon(look: tf.Look, faded: bool = False) -> Image.Image:
    image = look.image(0)
    image = image.crop(image.getbbox())
    if faded:
        image = ImageEnhance.Brightness(ImageEnhance.Color(image).enhance(0)).enhance(0.55)
    return image.resize((image.width * ICON_ZOOM, image.height * ICON_ZOOM), Image.Resampling.NEAREST)


def _draw_icon(pen: tf.Pen, left: float, icon: Image.Image) -> None:
    pen.image(left, 34 - icon.height // 2, icon.width, icon.height, icon)
