"""Decoded pictures: a sequence of RGBA arrays."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from PIL import Image

from tickfolk.art.frame import Pixels
from tickfolk.core.pictures import check_size, rgba

USUAL_MS = 100  # for a frame with no delay of its own, as in browsers


@dataclass(frozen=True, slots=True)
class Film:
    """Pictures in order. An animated file also gives their lengths, and its passes (0 is endless)."""

    pictures: list[Pixels]
    lengths_ms: list[float] | None = None
    passes: int = 0


def film_of(image: Image.Image) -> Film:
    count = getattr(image, "n_frames", 1)
    check_size(*image.size, count)
    if count == 1:
        return Film([rgba(image)])
    loops = image.info.get("loop")
    pictures, lengths = [], []
    for number in range(bool(image.info.get("default_image")), count):  # an APNG's may be no part of it
        image.seek(number)
        check_size(*image.size, count)
        pictures.append(rgba(image))
        length = image.info.get("duration", 0)
        lengths.append(length if length > 0 else USUAL_MS)
    return Film(pictures, lengths, 1 if loops is None else loops)


def is_single(picture: Any) -> bool:
    """Whether this is one picture, rather than a sequence of them."""
    return (
        isinstance(picture, Image.Image)
        or hasattr(picture, "get_bitsize")
        or getattr(picture, "ndim", 0) == 3
    )
