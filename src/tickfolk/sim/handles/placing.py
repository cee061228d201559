"""Where the game may put a body."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from tickfolk.core import constants as core
from tickfolk.core.columns import view
from tickfolk.core.errors import TickfolkError
from tickfolk.core.inputs import Ints
from tickfolk.sim.compile.moves import body_of, check_suits
from tickfolk.sim.schema.kind import Kind, start_of
from tickfolk.space.space import Space


def admitted(
    space: Space,
    xs: Ints,
    ys: Ints,
    radii: Any,
    heights: Any,
    solid: Any,
    whose: Callable[[int], str] | None = None,
) -> tuple[Ints, Ints]:
    """The points, each nudged to where its body fits; or a refusal."""
    rows = np.empty((5, len(xs)), np.int64)
    rows[0], rows[1], rows[2], rows[3], rows[4] = xs, ys, radii, heights, solid
    if (i := space.admit_all(*map(view, rows))) != core.NONE:
        x, y, radius = rows[:3, i].tolist()
        which = f" (point {i}, for {whose(i)})" if whose else f" (point {i})"
        raise TickfolkError(space.refusal(x, y, radius, which if len(xs) > 1 else ""))
    return rows[0], rows[1]


def admitted_kind(space: Space, kind: Kind, xs: Ints, ys: Ints) -> tuple[Ints, Ints]:
    """The same for new actors."""
    check_suits(kind, space.side_view)
    body = body_of(
        kind, kind._definition.states[start_of(kind._definition)], space.cell_size, space.side_view
    )
    return admitted(space, xs, ys, body.radius, body.height, body.solid)
