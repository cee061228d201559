"""The place on a Terrain that a point stands for. All is in whole pixels."""

from __future__ import annotations

from tickfolk.core import constants as core
from tickfolk.space.terrain import constants as land
from tickfolk.space.terrain.body import Body


def locate(body: Body, column: int, row: int) -> tuple[int, int]:
    """Where one would be who was let go near a point. If that is nowhere, the column is NEVER."""
    if body.hit(column, row):
        column, row = way_out(body, column, row)
        if column == core.NEVER:
            return column, row
    if row < body.deepest and not body.holds(column, row) and body.on_ladder(column, row):
        return column, row
    end = min(body.deepest, body.height)
    row = body.floor_below(column, max(row, -1), end)
    return column if row < end else core.NEVER, row


def way_out(body: Body, column: int, row: int) -> tuple[int, int]:
    """The least move up or sideways that frees it, since what it goes after may be smaller than itself."""
    for shift in range(1, land.MAX_LIFT + body.half + 1):
        if not body.hit(column, row - shift):
            return column, row - shift
        for side in range(2 if shift <= body.half + 1 else 0):
            if not body.hit(column + shift * (2 * side - 1), row):
                return column + shift * (2 * side - 1), row
    return core.NEVER, row
