"""`tickfolk run main.py`: a game in Python, which has a function `new_game(seed)`."""

from __future__ import annotations

import os
import runpy
import sys
import traceback
from pathlib import Path

from tickfolk import Game, TickfolkError
from tickfolk.formats.files import missing
from tickfolk.tools.viewer.host import Host, blamed

_ADVICE = "Define `new_game(seed)`, which returns a tickfolk.Game, as `tickfolk new --game` does."
_imported: set[str] = set()  # the last game's own modules


def open_game(path: Path, seed: int | None) -> Host:
    """The file is run as Python would run it, but not as "__main__". Its modules are read anew each time."""
    if not path.is_file():
        raise TickfolkError(missing(path))
    folder = path.resolve().parent
    while _imported:
        sys.modules.pop(_imported.pop(), None)
    sys.path[:] = [str(folder), *(entry for entry in sys.path if entry != str(folder))]
    before = set(sys.modules)
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")  # which would spoil --json
    try:
        new_game = runpy.run_path(str(folder / path.name)).get("new_game")
        if not callable(new_game):
            raise TickfolkError(f"There is no function `new_game` in it. {_ADVICE}", path)
        game = new_game(seed)
    except Exception as fault:
        if (error := blamed(fault)) is not fault:
            traceback.print_exception(fault)
        raise error from None
    finally:
        _imported.update(name for name in set(sys.modules) - before if _is_in(name, folder))
    if not isinstance(game, Game):
        raise TickfolkError(f"Its `new_game` returned {game!r}. {_ADVICE}", path)
    if not hasattr(game, "view"):
        raise TickfolkError("Its game has no view. Call `super().__init__(scene)` in its `__init__`.", path)
    return Host(game)


def _is_in(module: str, folder: Path) -> bool:
    """Not a package of a virtual environment that lies there."""
    top = module.partition(".")[0]
    return (folder / f"{top}.py").is_file() or (folder / top).is_dir()
