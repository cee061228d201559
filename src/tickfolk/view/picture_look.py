"""The look of a picture that lies on a layer, and may repeat."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from tickfolk.art.frame import Frame, Patch, Pixels
from tickfolk.art.look import Look, plain_look
from tickfolk.core.pictures import check_size

_LEAST_PERIOD = 256  # pixels


def picture_look(
    name: str,
    pictures: Sequence[Pixels],
    lengths_ms: Sequence[float] | None,
    hotspot: tuple[float, float],
    repeats: tuple[bool, bool],
) -> tuple[Look, tuple[float, float]]:
    """`repeats` is across and down. Also returns the `repeat` for its layer.

    A small one is laid several times side by side, so that few sprites fill the screen.
    """
    size = pictures[0].shape[1::-1]
    across, down = (
        -(-_LEAST_PERIOD // side) if it_does else 1 for side, it_does in zip(size, repeats, strict=True)
    )
    width, height = size[0] * across, size[1] * down
    check_size(width, height, len(pictures))
    frames = [
        Frame((width, height), Patch.trimmed(np.tile(one, (down, across, 1))), hotspot) for one in pictures
    ]
    return plain_look(name, frames, lengths_ms or [0] * len(frames)), (
        width * repeats[0],
        height * repeats[1],
    )
