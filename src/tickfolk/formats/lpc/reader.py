"""Recognises the standard LPC layout, and cuts it into clips."""

from __future__ import annotations

from tickfolk.art.clip import Clip, Track
from tickfolk.art.facings import ONE_FACING, FacingTable
from tickfolk.art.frame import Frame, Patch, Pixels
from tickfolk.formats.film import USUAL_MS
from tickfolk.formats.imported import Imported

CELL = 64
COLUMNS = 13
_CLASSIC_ROWS, _EXPANDED_ROWS = 21, 54
_FEET = (32, 62)
_FACINGS = FacingTable.nearest([270, 180, 90, 0])
# The first row, how many rows (one for each facing), the columns, and the passes.
_CLASSIC = {
    "stand": (8, 4, range(1), 0),
    "walk": (8, 4, range(1, 9), 0),
    "spellcast": (0, 4, range(7), 1),
    "thrust": (4, 4, range(8), 1),
    "slash": (12, 4, range(6), 1),
    "shoot": (16, 4, range(13), 1),
    "hurt": (20, 1, range(6), 1),
}
_EXPANDED = {
    "climb": (21, 1, range(6), 0),
    "idle": (22, 4, range(2), 0),
    "jump": (26, 4, range(5), 1),
    "sit": (30, 4, range(3), 1),
    "emote": (34, 4, range(3), 1),
    "run": (38, 4, range(8), 0),
    "combat_idle": (42, 4, range(2), 0),
    "backslash": (46, 4, range(13), 1),
    "halfslash": (50, 4, range(6), 1),
}
_SLOW_MS = {"idle": 500, "combat_idle": 500}
_ACTIONS = {"attack": "slash", "die": "hurt", "death": "hurt"}


def fits(sheet: Pixels) -> bool:
    """Whether it is large enough, and is empty to the right of each classic row's last frame."""
    height, width = sheet.shape[:2]
    if width % CELL or height % CELL or width < COLUMNS * CELL or height < _CLASSIC_ROWS * CELL:
        return False
    alpha = sheet[: _CLASSIC_ROWS * CELL, :, 3]
    if (width, height) != (COLUMNS * CELL, _CLASSIC_ROWS * CELL) and not alpha[-CELL:].any():
        return False
    return bool(alpha.any()) and not any(
        alpha[row * CELL : (row + rows) * CELL, columns.stop * CELL :].any()
        for name, (row, rows, columns, _) in _CLASSIC.items()
        if name != "stand"
    )


def read(sheet: Pixels) -> Imported:
    """Frames are numbered along the rows, 13 to each. An animation with nothing drawn has no clip."""
    expanded = len(sheet) >= _EXPANDED_ROWS * CELL and _has_climb(sheet)
    height, width = (_EXPANDED_ROWS if expanded else _CLASSIC_ROWS) * CELL, COLUMNS * CELL
    frames = [
        Frame((CELL, CELL), Patch.trimmed(sheet[y : y + CELL, x : x + CELL]), _FEET)
        for y in range(0, height, CELL)
        for x in range(0, width, CELL)
    ]
    clips = {}
    for name, (first, rows, columns, passes) in (_CLASSIC | _EXPANDED if expanded else _CLASSIC).items():
        tracks = tuple(Track(tuple(row * COLUMNS + c for c in columns)) for row in range(first, first + rows))
        if any(frames[number].body.pixels.size for track in tracks for number in track.frames):
            lengths = (_SLOW_MS.get(name, USUAL_MS),) * len(columns)
            clips[name] = Clip(name, tracks, lengths, _FACINGS if rows > 1 else ONE_FACING, passes=passes)
    notes = []
    if sheet[height:, :, 3].any() or sheet[:, width:, 3].any():
        notes.append(
            f"What lies outside the LPC layout's {width} by {height} pixels, such as large weapons, is left "
            "out. Give `cell` to cut the sheet yourself."
        )
    actions = {action: clip for action, clip in _ACTIONS.items() if clip in clips}
    return Imported(frames, [USUAL_MS] * len(frames), list(clips.values()), notes, actions)


def _has_climb(sheet: Pixels) -> bool:
    """Below a classic sheet there may be large weapons instead, which are wider than the climb and idle rows."""
    return not sheet[_CLASSIC_ROWS * CELL : _EXPANDED["jump"][0] * CELL, 6 * CELL :, 3].any()
