"""Reading and writing files, with errors that name them."""

from __future__ import annotations

import codecs
import errno
import os
import reprlib
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from os import PathLike
from pathlib import Path
from typing import BinaryIO, TypeVar

from tickfolk.core.errors import TickfolkError, suggest
from tickfolk.core.limits import MAX_FILE_BYTES
from tickfolk.formats.watching import note

T = TypeVar("T")
_SHOWN = 200  # characters of a path
_LONGEST_NAME = 255
_RETRIES, _PAUSE_SECONDS = 50 if os.name == "nt" else 0, 0.01
_ENCODINGS = ("utf-8", "utf-16", "cp1252")


def missing(path: Path) -> str:
    """What to say of a path that is not there."""
    note(path)
    note(path.parent)
    try:
        neighbours = sorted(entry.name for entry in path.parent.iterdir())
    except (OSError, ValueError):
        return f"There is no folder {str(path.parent)!r}. Check the path."
    alike = [name for name in neighbours if name.lower().endswith(path.suffix.lower())]
    advice = suggest(path.name, alike) if alike else "Check the path."
    return f"There is no file {path.name!r} in {str(path.parent)!r}. {advice}"


def unreadable(error: OSError) -> str:
    """Windows refuses a file that another program holds just as it does one that is forbidden."""
    advice = "Check the path and its permissions, and close any program that has it open."
    return f"Cannot read it: {error.strerror}. {advice}"


def read_bytes(path: Path, most: int = -1) -> bytes:
    """A file's bytes, or its first `most`."""
    note(path, whole=most < 0)
    try:
        if path.is_dir():
            raise TickfolkError("This is a folder. Name a file in it.", path)
        if _patiently(path.stat).st_size > MAX_FILE_BYTES:
            raise TickfolkError(f"The file is larger than {MAX_FILE_BYTES:,} bytes. Split it.", path)
        with _patiently(lambda: path.open("rb")) as file:
            return file.read(most)
    except (FileNotFoundError, NotADirectoryError, ValueError):
        raise TickfolkError(missing(path)) from None
    except OSError as error:
        raise TickfolkError(unreadable(error), path) from None


def encoding_of(data: bytes, among: Iterable[str] = _ENCODINGS) -> str:
    """Python's name for the encoding that the bytes fit best, or "cp1252" if they fit none."""
    import chardet

    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=among, compat_names=False)
    return found["encoding"] or "cp1252"


def decode(data: bytes) -> str:
    """Text as editors save it: UTF-8 with or without a BOM, UTF-16 with one, or Windows-1252.

    Validity tells these apart, so nothing is guessed, and a kind means the same everywhere.
    """
    data = data.removeprefix(codecs.BOM_UTF8)
    # ASCII spares a game's start the loading of chardet's models.
    return data.decode("ascii" if data.isascii() else encoding_of(data), "replace")


def read_text(path: Path) -> str:
    """A text file, with every sort of line ending as a line feed."""
    return decode(read_bytes(path)).replace("\r\n", "\n").replace("\r", "\n")


def as_path(source: object, what: str = "The path") -> Path:
    if not isinstance(source, str | PathLike):
        raise TickfolkError(f"{what} is {reprlib.repr(source)}. Give a path, as a string or a Path.")
    return usable(Path(source))


def usable(path: Path) -> Path:
    """`path`, which need not exist, if the system can at least be asked about it."""
    try:
        if any(len(part) > _LONGEST_NAME for part in path.parts):  # Windows only says that it is not there
            raise OSError(errno.ENAMETOOLONG, "File name too long")
        path.stat()
    except ValueError:
        raise TickfolkError(
            f"The path {reprlib.repr(str(path))} has a character that no path can. Remove it."
        ) from None
    except OSError as error:
        if error.errno in (errno.ENAMETOOLONG, errno.EACCES):
            raise TickfolkError(
                f"Cannot reach {str(path)[:_SHOWN]!r}: {error.strerror}. Check the path and its permissions."
            ) from None
    return path


def beside(file: Path, name: str) -> Path:
    """A path that a file gives. Written on Windows, with backslashes or in the wrong case, it is still found."""
    return usable(sought(file, name))


def sought(file: Path, name: str) -> Path:
    """As `beside`, for a caller that takes an unusable path as a missing file."""
    path = file.parent / name.replace("\\", "/")
    with suppress(OSError, ValueError):
        if not path.exists():
            return _in_any_case(path)
    return path


def _in_any_case(path: Path) -> Path:
    found = Path()
    for part in path.parts:
        others = () if (found / part).exists() else sorted(found.iterdir())
        found = next((other for other in others if other.name.casefold() == part.casefold()), found / part)
    return found


def unwritable(error: OSError) -> str:
    """What to say of a file that could not be written, or moved into its place."""
    # With a second name it was the move that failed: the folder took the draft.
    if isinstance(error, PermissionError) and error.filename2 is not None:
        advice = "Close any program that has it open, and check that it is not read-only."
    elif error.errno in (errno.EINVAL, errno.ENAMETOOLONG):
        advice = "Choose a shorter or plainer name."
    elif error.errno == errno.ENOSPC:
        advice = "Make room on the disk."
    else:
        advice = "Choose a folder that exists and can be written to."
    return f"Cannot write it: {error.strerror or error}. {advice}"


def move(source: Path, target: Path) -> None:
    _patiently(lambda: source.replace(target))


def _patiently(step: Callable[[], T]) -> T:
    """Windows refuses a file that is being read or replaced, as by a watcher or a virus scanner. That soon passes."""
    for _ in range(_RETRIES):
        with suppress(PermissionError):
            return step()
        time.sleep(_PAUSE_SECONDS)
    return step()


@contextmanager
def written_whole(path: Path) -> Iterator[BinaryIO]:
    """A file to write. It takes the place of `path` only when complete, so a failure loses nothing."""
    if not path.name or os.path.isdir(path):
        raise TickfolkError("This is a folder. Name a file in it.", path)
    draft = path.with_name(f".{path.name}.{os.getpid()}.{threading.get_ident()}.part")
    try:
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        move(draft, path)
    except OSError as error:
        raise TickfolkError(unwritable(error), path) from None
    finally:
        with suppress(OSError):
            draft.unlink()
