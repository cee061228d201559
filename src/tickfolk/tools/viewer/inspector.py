"""The window's inspector: `Actor.why` for the picked actor, in two panes."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from tickfolk import Actor, Pen
from tickfolk.templates.widgets import WHITE, Spot
from tickfolk.tools.viewer.director import Director
from tickfolk.tools.viewer.pane import DIM, Pane, Row
from tickfolk.tools.viewer.panels import BAR_HEIGHT, PICKED

if TYPE_CHECKING:
    from tickfolk.sim.handles.why import Change, Why

HOLDS, FAILS, DRAWN = (128, 226, 120), (255, 138, 126), (255, 200, 96)
_LINK = (140, 200, 255)
_WIDTH = 470
_LEFT, _TOP, _GAP = 8, 30, 4  # above it is room for a game's own score, and below for its keys
_FOOT = BAR_HEIGHT + 24
_CHANGES_SHARE = 0.4  # of the height, if the rules need the rest
_WHEEL_ROWS = 3
# Between readings while the game runs, as rendering text costs more than a frame of sprites.
_FRAMES_APART = 6


class Inspector:
    """It asks only when it is drawn. Once the actor is gone, it keeps the last changes that it saw."""

    def __init__(self, director: Director, actor: Actor) -> None:
        self.actor = actor
        self.rules: Pane[Change] = Pane()
        self.changes: Pane[Change] = Pane()
        self._director = director
        self._why = actor.why()
        self._frames = 0

    def covers(self, spot: Spot) -> bool:
        return self.rules.covers(spot) or self.changes.covers(spot)

    def scroll(self, spot: Spot, notches: int) -> None:
        (self.changes if self.changes.covers(spot) else self.rules).scroll(notches * _WHEEL_ROWS)

    def change_at(self, spot: Spot) -> Change | None:
        """The one that is drawn there, if its tick can be gone to."""
        return self.changes.link_at(spot)

    def has_made(self, change: Change) -> bool:
        """Whether the actor has that change behind it. Its line may have moved since."""
        made = [] if self.actor.gone else self.actor.why().changes
        return any(
            (one.tick, one.before, one.after) == (change.tick, change.before, change.after) for one in made
        )

    def mark(self, pen: Pen) -> None:
        """Ring the actor, and draw its route."""
        actor, camera = self.actor, self._director.camera
        if not actor.gone:
            x, y = camera.to_screen(actor.x, actor.y)
            if len(route := actor.route):
                pen.line([(x, y), *(camera.to_screen(*point) for point in route)], PICKED, 2)
            pen.circle((x, y), 12 * camera.zoom + 2, PICKED, 2)

    def draw(
        self, pen: Pen, size: tuple[int, int], top: int, pointer: Spot, span: tuple[int, int], paused: bool
    ) -> None:
        """Below `top`. `span` is the first and the last tick that can be gone to."""
        width, top = min(_WIDTH, size[0] // 2), max(top + _GAP, _TOP)
        if paused or self._frames % _FRAMES_APART == 0:
            self._why = self._why if self.actor.gone else self.actor.why()
            self.rules.fill(list(self._rule_rows(self._why)), width)
            self.changes.fill(list(_change_rows(self._why, span)), width)
        self._frames += 1
        room = max(size[1] - _FOOT - top - _GAP, 0)
        lower = min(self.changes.full_height, max(int(room * _CHANGES_SHARE), room - self.rules.full_height))
        self.rules.draw(pen, (_LEFT, top, width, min(self.rules.full_height, room - lower)), pointer)
        self.changes.draw(pen, (_LEFT, top + _GAP + room - lower, width, lower), pointer)

    def _rule_rows(self, why: Why) -> Iterator[Row[Change]]:
        actor = self.actor
        if actor.gone:
            yield Row(f"{why.actor} is gone", PICKED)
            return
        head, *numbers = why.summary()
        sprite = self._director.view.sprite(actor)
        yield Row(head, PICKED, note=f"team {actor.team}" if actor.team else "")
        yield Row(
            f"health {actor.health:g}, at {actor.x:.0f}, {actor.y:.0f}, heading {actor.heading:.0f}", DIM
        )
        yield Row(
            f"action {actor.action}" + (f", clip {sprite.clip}, frame {sprite.frame}" if sprite else ""), DIM
        )
        yield from map(Row, numbers)
        yield Row(
            "Rules, in the order that they are tried" if why.rules else "This state has no rules", PICKED
        )
        for rule in why.rules:
            is_sure = all(condition.holds for condition in rule.conditions)
            yield Row(rule.outcome, HOLDS if is_sure else DRAWN if rule.holds else WHITE, note=rule.place)
            for one in rule.conditions:
                color = DRAWN if one.holds is None else HOLDS if one.holds else FAILS
                yield Row(one.text, color, one.verdict, one.reading)


def _change_rows(why: Why, span: tuple[int, int]) -> Iterator[Row[Change]]:
    """The newest first."""
    if not why.changes:
        yield Row("No change of state yet", PICKED)
        return
    yield Row("Changes of state", PICKED, note="click one to rewind")
    for change in reversed(why.changes):
        link = change if span[0] <= change.tick <= span[1] else None
        title = f"tick {change.tick}: {change.before} -> {change.after}"
        yield Row(title, _LINK if link else DIM, note=change.place, link=link)
        yield Row(change.cause, WHITE if link else DIM, label="", link=link)
