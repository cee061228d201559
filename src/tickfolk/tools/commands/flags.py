"""The flags for art, as the options that a load takes."""

from __future__ import annotations

import re
from typing import Any

from tickfolk.core.errors import TickfolkError


def art_options(cell: str | None, **options: Any) -> dict[str, Any]:
    """Those that were given."""
    if cell is not None:
        if not (sides := re.fullmatch(r"([0-9]{1,5})[xX,]([0-9]{1,5})", cell)):
            raise TickfolkError(f"--cell is {cell!r}. Give the WIDTHxHEIGHT of one frame, such as 32x32.")
        options["cell"] = int(sides[1]), int(sides[2])
    return {name: value for name, value in options.items() if value is not None}
