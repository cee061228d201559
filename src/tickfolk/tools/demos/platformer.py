"""The `platformer` demo. Its rules are all in its map, scene and kinds: this only shows the score."""

from __future__ import annotations

from functools import cache

from PIL import Image, ImageEnhance

from tickfolk import load
from tickfolk.tools.demos import platformer_script as script
from tickfolk.tools.demos.hud import GOLD, draw_outcome
from tickfolk.tools.demos.side_playable import SidePlayable
from tickfolk.tools.viewer.overlay import Pen

_HURT = (232, 72, 64)
_ICON_ZOOM = 3
_BLINK_TICKS = 4


class Platformer(SidePlayable):
    help = "arrows or WASD run and climb   Space jump: hold it to go higher   down and Space drop through a plank"
    seconds = 45
    waits = True

    def script(self) -> None:
        if self.player.alive:
            move, jump = script.keys(self.world, self.player)
            self.player.control(move, use=jump)

    def aim_camera(self) -> None:
        super().aim_camera()
        if not self.player.gone and (sprite := self.view.sprite(self.player)) is not None:
            blinks = "safe" in self.player.statuses and self.player.state == "run"
            sprite.visible = not (blinks and self.world.tick // _BLINK_TICKS % 2)

    def draw(self, pen: Pen) -> None:
        numbers, hero = self.world.vars, self.player
        health = 0 if hero.gone else hero.health
        for heart in range(round(self._full_health)):
            _draw_icon(pen, 14 + 46 * heart, _icon("heart", faded=heart >= health))
        left = 36 + 46 * self._full_health
        _draw_icon(pen, left, _icon("doubloon"))
        coins = f"{numbers['coins']:.0f} / {numbers['all_coins']:.0f}"
        pen.text((left + 52, 34), coins, GOLD, 28, (0, 0.5))
        minutes, seconds = divmod(int(numbers["clock"]), 60)
        clock = f"{minutes}:{seconds:02}"
        pen.text((self.camera.size[0] - 16, 34), clock, size=28, anchor=(1, 0.5))
        if numbers["outcome"]:
            words, color = (
                ("You reached the flag!", GOLD) if numbers["outcome"] > 0 else ("Out of hearts.", _HURT)
            )
            at = None if hero.gone else self.camera.to_screen(hero.x, hero.y)
            draw_outcome(pen, self.camera.size, words, color, f"{clock}     {coins} coins", at)


@cache
def _icon(look: str, faded: bool = False) -> Image.Image:
    image = load(look).image(0)
    image = image.crop(image.getbbox())
    if faded:
        image = ImageEnhance.Brightness(ImageEnhance.Color(image).enhance(0)).enhance(0.55)
    return image.resize((image.width * _ICON_ZOOM, image.height * _ICON_ZOOM), Image.Resampling.NEAREST)


def _draw_icon(pen: Pen, left: float, icon: Image.Image) -> None:
    pen.picture(left, 34 - icon.height // 2, icon.width, icon.height, icon)
