"""`tickfolk replay`: verifies a recording, and shows it if asked."""

from __future__ import annotations

import sys
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from tickfolk.api.scene import Scene
from tickfolk.api.world import Recording
from tickfolk.core.errors import TickfolkError
from tickfolk.core.events import NO_EVENTS, Events
from tickfolk.formats.saves.codec import as_damage
from tickfolk.formats.saves.envelope import RULES
from tickfolk.sim.command_log import Command
from tickfolk.sim.handles.world import Event
from tickfolk.sim.simulation import Overrun
from tickfolk.space.grid.grid import Grid
from tickfolk.tools.commands.flags import art_options
from tickfolk.tools.commands.play import PlayOptions, play
from tickfolk.tools.shows.launcher import is_python, open_show
from tickfolk.tools.shows.parade import Parade
from tickfolk.tools.viewer.director import Director
from tickfolk.view.ground import Ground


class ReplayDirector(Director):
    """Gives the recorded commands at their ticks, so the slider works too. It holds on the last tick."""

    def __init__(self, shown: Scene, recording: Recording) -> None:
        shown.world.restore(recording._start)
        self._commands: list[list[Command]] = [[]]  # those given after each count of ticks
        for step in recording._log.steps():
            if isinstance(step, Command):
                self._commands[-1].append(step)
            else:
                self._commands.append([])
        self._first, self._file = shown.world.tick, recording._file
        super().__init__(shown)
        self._obey()

    def _tick(self) -> Events[Event]:
        if self.world.tick - self._first >= len(self._commands) - 1:
            return NO_EVENTS
        events = NO_EVENTS
        with suppress(Overrun):  # as the recorded game did, a replay goes on
            events = self.world.step()
        self._obey()
        return events

    def _obey(self) -> None:
        with as_damage(self._file):
            for command in self._commands[self.world.tick - self._first]:
                self.world._simulation.repeat(command)


class _ReplayedParade(ReplayDirector, Parade):
    """At the size at which it was shown."""


def verify_or_show(path: Path, source: str | None, in_window: bool, how: PlayOptions) -> bool:
    """Verify a replay, and show it if asked. False if it differs, or is of other rules and so cannot be verified."""
    recording = Recording.load(path)
    try:
        difference = recording.verify()
    except TickfolkError as error:
        raise TickfolkError(error.message, path) from None
    if recording._rules != RULES:
        print(
            f"{path} was made under version {recording._rules} of the rules, and these are {RULES}. "
            f"Its {recording.ticks} ticks play, but they may differ, and cannot be verified.",
            file=sys.stderr,
        )
    elif difference is not None:
        print(f"{path} first differs at {difference}", file=sys.stderr if how.as_json else sys.stdout)
    elif not how.as_json:
        print(f"{path} replays as it was recorded, for all {recording.ticks} ticks.")
    if in_window or how.out is not None:
        names = [source] if source else list(recording._scene)
        ticks = None if in_window and how.out is None else recording.ticks
        play(lambda: _shown(recording, names, source is not None), replace(how, ticks=ticks))
    elif how.as_json:
        play(lambda: ReplayDirector(Scene(recording.start()), recording), replace(how, ticks=recording.ticks))
    return difference is None


def _shown(recording: Recording, names: list[str], insisted: bool) -> ReplayDirector:
    """In the scene that is named; or, if that is not to be had, in stock looks."""
    try:
        if names:
            source, name, cell, *_ = *names, "", ""
            # A file from someone else must not choose what code is run.
            if is_python(source) and not insisted:
                raise TickfolkError(
                    "It is a game in Python. To run that for its looks, name it with --scene."
                )
            show = open_show(source, name or None, None, art_options(cell or None))
            return (_ReplayedParade if isinstance(show, Parade) else ReplayDirector)(show.scene, recording)
    except TickfolkError as error:
        if insisted:
            raise
        print(f"note: shown in stock looks, as its scene cannot be used: {error}", file=sys.stderr)
    plain = Scene(recording.start())
    if isinstance(plain.world.space, Grid):
        plain._ground = Ground.plain(plain.world.space)
    return ReplayDirector(plain, recording)
