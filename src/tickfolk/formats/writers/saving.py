"""Writes a set of files: all of them, or none."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path

from tickfolk.core.errors import TickfolkError
from tickfolk.formats.files import move, unwritable


def save_all(files: Mapping[Path, bytes], force: bool = False) -> None:
    """Makes the folders that are missing. After a refusal or a failure, everything is as it was."""
    taken = [path for path in files if os.path.lexists(path)]
    if folder := next((path for path in taken if path.is_dir()), None):
        raise TickfolkError("This is a folder. Choose another name for --out.", folder)
    if taken and not force:
        names = ", ".join(str(path) for path in taken)
        raise TickfolkError(f"This would overwrite {names}. Choose another --out, or add --force.")
    path = next(iter(files))
    try:
        with ExitStack() as undo:
            for number, (path, data) in enumerate(files.items()):
                for folder in reversed([parent for parent in path.parents if not parent.exists()]):
                    folder.mkdir()
                    undo.callback(_quietly, folder.rmdir)
                undo.callback(_quietly, _aside(path, number, "part").unlink)
                _aside(path, number, "part").write_bytes(data)
            for number, path in enumerate(files):
                if path in taken:
                    move(path, _aside(path, number, "old"))
                    undo.callback(_quietly, partial(move, _aside(path, number, "old"), path))
                move(_aside(path, number, "part"), path)
                undo.callback(_quietly, path.unlink)
            undo.pop_all()
    except OSError as error:
        raise TickfolkError(f"{unwritable(error)} Nothing was changed.", path) from None
    for number, path in enumerate(files):
        _quietly(_aside(path, number, "old").unlink)


def _aside(path: Path, number: int, ending: str) -> Path:
    return path.with_name(f".tickfolk.{os.getpid()}.{number}.{ending}")


def _quietly(step: Callable[[], object]) -> None:
    with suppress(OSError):
        step()
