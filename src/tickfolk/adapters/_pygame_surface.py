"""Pillow images as pygame surfaces. Batches and sprites use this one function, and so share one cache."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tickfolk.adapters._common import engine

if TYPE_CHECKING:
    from PIL import Image
    from pygame import Surface


def surface_of(image: Image.Image) -> Surface:
    surface: Surface = engine("pygame", "pygame-ce").image.frombytes(
        image.tobytes("raw", "BGRA"), image.size, "BGRA"
    )
    return surface
