"""Reads the manual's examples and plays them as a reader would, for the tests and for docs/filming."""

import io
import re
import sys
import warnings
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack, chdir, redirect_stdout
from dataclasses import dataclass, field
from pathlib import Path
from types import ModuleType, SimpleNamespace
from typing import NamedTuple
from unittest.mock import patch

import pygame

ROOT = Path(__file__).parent.parent
RECIPES = ROOT / "docs" / "recipes.md"
SHARED = "The window that they share"
FENCE = re.compile(r"^```(\w*)\n(.*?)^```", re.M | re.S)
FRAME_RATE = 60


class Block(NamedTuple):
    language: str
    code: str

    @property
    def file(self) -> str | None:
        """The name that its first line gives it."""
        named = re.match(r"# (\S+\.(?:toml|py))\n", self.code)
        return named[1] if named else None


def blocks(text: str) -> list[Block]:
    return [Block(*found) for found in FENCE.findall(text)]


def prose(text: str) -> str:
    return FENCE.sub("", text)


def sections(page: Path) -> dict[str, str]:
    """The text under each heading of the second level."""
    return dict(re.findall(r"^## ([^\n]+)\n(.*?)(?=^## |\Z)", page.read_text("utf-8"), re.M | re.S))


def recipes() -> dict[str, str]:
    return {heading: text for heading, text in sections(RECIPES).items() if heading != SHARED}


@dataclass
class Reader:
    """Someone at the window of a recipe. A script is a generator that takes one, and yields once a frame."""

    game: ModuleType = field(default_factory=lambda: ModuleType("__main__"))  # the program's own names
    output: io.StringIO = field(default_factory=io.StringIO)
    held: set[int] = field(default_factory=set)
    fresh: set[int] = field(default_factory=set)  # the keys that went down in this frame
    pointer: tuple[int, int] = (0, 0)
    clicked: bool = False
    finished: bool = False  # whether the script has run to its end

    def hold(self, seconds: float, *keys: int) -> Iterator[None]:
        """Let time pass with just these keys down."""
        self.fresh, self.held = set(keys) - self.held, set(keys)
        for _ in range(max(1, round(seconds * FRAME_RATE))):
            yield
            self.fresh, self.clicked = set(), False

    def tap(self, key: int) -> Iterator[None]:
        yield from self.hold(0, key)
        yield from self.hold(0)

    def click(self, x: int, y: int) -> Iterator[None]:
        self.pointer, self.clicked = (x, y), True
        yield from self.hold(0)


Script = Callable[[Reader], Iterator[None]]


def follow(
    recipe: str,
    folder: Path,
    script: Script | None = None,
    on_frame: Callable[[pygame.Surface], None] = lambda screen: None,
) -> Reader:
    """Write a recipe's files and run its programs, in the order of its text, with a steady clock.

    The script works the keys and the mouse, and the window is closed when it ends.
    """
    reader = Reader()
    steps = script(reader) if script else iter(())

    def events() -> list[pygame.Event]:
        reader.finished = next(steps, True) is True
        return [pygame.Event(pygame.QUIT)] if reader.finished else []

    stand_ins = {
        "event.get": events,
        "display.flip": lambda: on_frame(pygame.display.get_surface()),
        "time.Clock": lambda: SimpleNamespace(tick=lambda rate: 1000 / FRAME_RATE),
        "key.get_pressed": lambda: defaultdict(bool, dict.fromkeys(reader.held, True)),
        "key.get_just_pressed": lambda: defaultdict(bool, dict.fromkeys(reader.fresh, True)),
        "mouse.get_just_pressed": lambda: (reader.clicked, False, False, False, False),
        "mouse.get_pos": lambda: reader.pointer,
    }
    (shared,) = blocks(sections(RECIPES)[SHARED])
    (folder / shared.file).write_text(shared.code, "utf-8")
    with ExitStack() as stack:
        for name, stand_in in stand_ins.items():
            stack.enter_context(patch(f"pygame.{name}", stand_in))
        stack.enter_context(chdir(folder))
        stack.enter_context(patch.object(sys, "path", [str(folder), *sys.path]))
        stack.enter_context(redirect_stdout(reader.output))
        stack.enter_context(warnings.catch_warnings())
        warnings.filterwarnings("ignore", "no fast renderer")  # true of any window that is not on a screen
        stack.callback(sys.modules.pop, Path(shared.file).stem, None)
        stack.callback(pygame.display.quit)
        for block in blocks(recipe):
            if block.file:
                Path(block.file).write_text(block.code, "utf-8")
            if block.language == "python":
                reader.game = ModuleType("__main__")
                exec(compile(block.code, folder / block.file, "exec"), vars(reader.game))
    return reader
