"""Heads: a ball of skin, hair with a fringe, and features placed pixel by pixel."""

import numpy as np

from artwork.arrays import Floats, Mask
from artwork.joint import Joint
from artwork.model import Model
from artwork.paint import Paint
from artwork.rig import SIDES, Skeleton
from artwork.solid import Solid

HEAD = (5.7, 6.2, 5.6)
COLOURS = {"#": "#33203a", "o": "#ffffff", "b": "#3a4488", "c": "#f58f84", "m": "#a83c4a", "t": "#f07878"}
SMALL_EYES = {"open": "# #", "wide": "# # #", "shut": ".. ##", "glad": ".. ##"}
LARGE_EYES = {
    "open": "#o ## bb",
    "wide": "oo o# oo",
    "shut": ".. .. ##",
    "glad": ".#. #.#",
    "out": "#.# .#. #.#",
}
MOUTHS = {"shut": ".", "smile": "mm", "open": "mm tt"}
LARGE_MOUTHS = {"shut": "m..m .mm.", "smile": "m..m .mm.", "open": "mm mm tt"}
EDGE_ON = 0.22


def on_head(figure: Skeleton, around: float, down: float, radius: float = 5.9) -> Joint:
    """A place on the head, in degrees to the right of the nose and below it, facing outwards."""
    return figure.head.turn(around, down).at(x=radius)


def add_face(model: Model, figure: Skeleton, skin: Paint, large: bool = False) -> Solid:
    """Add the head with its eyes, cheeks and mouth; `large` suits heads of 15 pixels or more."""
    model.group = "head"
    head = model.ball(figure.head, HEAD, skin).grained(lambda x, y, z: np.full_like(x, 0.08))
    eye = (LARGE_EYES if large else SMALL_EYES)[figure.pose.eyes]
    features = [(side * 43, 22 if large else 25, "cc" if large else "c") for side in SIDES]
    features += [(side * 25, 3 if large else 8, eye) for side in SIDES] + [
        (0, 29 if large else 31, (LARGE_MOUTHS if large else MOUTHS)[figure.pose.mouth])
    ]
    for around, down, rows in features:
        place = on_head(figure, around, down)
        if model.facing_viewer(place) > EDGE_ON:
            model.stamp(place, rows, COLOURS, head)
    return head


def add_hair(model: Model, figure: Skeleton, colour: Paint, fringe: float = 2.0, nape: float = -3.5) -> Solid:
    """Add hair that is parted at `fringe` above the head's centre and ends at `nape` behind."""

    def bare(x: Floats, y: Floats, z: Floats) -> Mask:
        return ((x > 0.6) & (z < fringe + 0.6 - 0.06 * y * y)) | (z < nape + np.maximum(x + 2, 0) * 0.5)

    model.group = "head"
    return model.ball(figure.head.at(-0.3, 0, 0.3), (6.4, 6.8, 6.2), colour).open(bare)
