"""`artillery` as a demo: with nobody playing, the computer takes both teams and shows off every weapon."""

from __future__ import annotations

from tickfolk.templates.artillery.game import Game
from tickfolk.tools.viewer.director import PlayedByHand


class Artillery(PlayedByHand, Game):
    seconds = 30

    def script(self) -> None:
        self.people, self.whim = (), 150
