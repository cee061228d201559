"""A pygame sprite that shows one of ours. It needs pygame to be defined, so it is imported when asked for."""

from __future__ import annotations

import math
from typing import Any

import pygame

from tickfolk.adapters._pygame_surface import surface_of
from tickfolk.art import sprite
from tickfolk.core.errors import TickfolkError
from tickfolk.view import constants as view
from tickfolk.view.painter import painter_of
from tickfolk.view.pictures import Style


class Sprite(pygame.sprite.Sprite):
    """Shows `sprite`, which an Animator made, in ordinary groups. It is the body alone, with no shadow.

    `image` and `rect` follow the frame, trimmed to its pixels. Moving `rect` moves the sprite.
    """

    def __init__(self, shown: sprite.Sprite, *groups: Any) -> None:
        if not isinstance(shown, sprite.Sprite):
            raise TickfolkError(f"A Sprite cannot show {shown!r}. Give what Animator.add returns.")
        super().__init__()
        self.sprite = shown
        self.layer = shown.layer
        self._pictures = painter_of(shown._animator).host_pictures(surface_of)
        self._image = pygame.Surface((0, 0))
        self._rect = pygame.Rect(0, 0, 0, 0)
        self._placed = (0, 0)
        self._follow()
        self.add(*groups)

    @property
    def image(self) -> pygame.Surface:
        self._follow()
        return self._image

    @image.setter
    def image(self, _: Any) -> None:
        raise TickfolkError("The image comes from the look. Change it with sprite.play, tint or scale.")

    @property
    def rect(self) -> pygame.Rect:
        self._follow()
        return self._rect

    @rect.setter
    def rect(self, rect: Any) -> None:
        self._rect.update(rect)
        self._follow()

    def update(self, *args: Any, **keywords: Any) -> None:
        """Leaves its groups once the Animator no longer has it."""
        if not self.sprite.alive:
            super().kill()

    def kill(self) -> None:
        """Leave every group, and the Animator."""
        super().kill()
        if self.sprite.alive:
            self.sprite.remove()

    def _follow(self) -> None:
        shown = self.sprite
        if not shown.alive:
            self._image = pygame.Surface((0, 0))
            return
        if self._rect.topleft != self._placed:
            shown.x += self._rect.x - self._placed[0]
            shown.y += self._rect.y - self._placed[1]
        sprites, slot = shown._animator._sprites, shown._slot
        x, y, scale_x, scale_y, rotation = sprites.placement(slot)
        root, opacity = shown, shown.opacity * shown.visible
        while (parent := root.parent) is not None:
            root, opacity = parent, opacity * parent.opacity * parent.visible
        tint = int(opacity * 255 + 0.5) << 24 | sprites.color_of(slot)
        team = shown._get("team_color") & view.WHITE
        flash = sprites.flash_at(slot, shown._animator._playback.now)
        style = Style(2 * sprites.pose(slot) + 1, scale_x, scale_y, rotation, tint, team, flash)
        self._image, left, top = self._pictures[style]
        self._placed = math.floor(x + left + 0.5), math.floor(y - root.z + top + 0.5)
        self._rect.update(self._placed, self._image.get_size())
