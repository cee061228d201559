"""The `animals` demo, and the same on any map: a click lets an animal out, and a key sets it off."""

from __future__ import annotations

import math
from collections import deque
from contextlib import suppress
from typing import TYPE_CHECKING

from tickfolk import Actor, Controls, Event, Events, Kind, Pen, Scene, TickfolkError
from tickfolk.templates.widgets import INK, WHITE, Spot
from tickfolk.tools.demos import debug_overlay
from tickfolk.tools.demos.playable import states_with
from tickfolk.tools.viewer.director import Director

if TYPE_CHECKING:
    from tickfolk.sim.handles.forecast import Forecast

ANIMALS = ("sheep", "skunk", "mole", "cow", "old_woman", "salvation_army")
_CHOSEN, _FUSE = (255, 232, 70), (255, 120, 100)
_COUNTDOWN_SECONDS = 5
_FORECAST_TICKS = 10
_FORECAST_SECONDS = 4
_REASON_SECONDS = 1.2
_RELEASE_SECONDS, _FIRE_SECONDS = 1.1, 7.5  # between the script's moves
_TRIES, _HEADROOM = 50, 16  # for a place to let one out; pixels of air over it
_NEAR_PIXELS = 28  # on the screen, for the pointer to be on an animal
_MOST_MARKED = 64  # animals with bands and countdowns


class Visit(Director):
    """Any scene on a terrain. It runs as written until a person joins in."""

    help = "1-6 choose   click release   F turn   Space fire   H herd   arrows steer   B bands"
    takes_input = True
    seconds = 16

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self.chosen = ANIMALS[0]
        self.heading = 0
        self.bands = True
        self._pointer: Spot | None = None
        self._watched: Actor | None = None
        self._recent: deque[tuple[int, Event]] = deque(maxlen=_MOST_MARKED)
        self._refused_until = 0
        self._forecast: tuple[object, Forecast | None] = (None, None)
        self._fuses: dict[tuple[Actor, str, Kind], float] = {}  # the second at which each one's state ends

    def after_restore(self) -> None:
        self._recent.clear()
        self._watched, self._refused_until, self._forecast, self._fuses = None, 0, (None, None), {}

    def on_input(self, controls: Controls) -> None:
        self._pointer, self._watched = controls.pointer, None
        for key in controls.pressed:
            if key in list("123456"):
                self.chosen = ANIMALS[int(key) - 1]
            elif key == "f":
                self.heading = 180 - self.heading
            elif key == "b":
                self.bands = not self.bands
            elif key == "space":
                self.world.signal("fire")
            elif key in ("mouse1", "h"):
                self._release("herd" if key == "h" else self.chosen, controls.pointer)
        across = controls.axis("left", "right") or controls.axis("a", "d")
        for kind in self._walkers(steered=True):
            self.world.actors(kind).control((across, 0), use=controls.down("up", "w"))

    def after_tick(self, events: Events[Event]) -> None:
        if 0 < len(events) <= _MOST_MARKED:
            self._recent.extend((self.world.tick, event) for event in events)

    def draw(self, pen: Pen) -> None:
        world, camera = self.world, self.camera
        walkers = [actor for kind in self._walkers() for actor in world.actors(kind)[:_MOST_MARKED]]
        captions = debug_overlay.Captions(pen)
        kinds = world.kinds
        now, stays = (
            world.tick / world.tick_rate,
            [(actor, actor.state, kinds[actor.kind]) for actor in walkers],
        )
        self._fuses = {stay: self._fuses.get(stay) or now + _fuse(stay[0]) for stay in stays}
        for (actor, *_), ends in self._fuses.items():
            if self.bands:
                debug_overlay.draw_bands(pen, camera, actor)
            if 0 < (left := round(ends - now, 6)) <= _COUNTDOWN_SECONDS:
                x, y = camera.to_screen(actor.x, actor.y - 28)
                captions.add((x, y - 20), str(math.ceil(left)), _FUSE, 16)
        self._draw_forecast(pen, captions)
        if self.bands:
            since = world.tick - _REASON_SECONDS * world.tick_rate
            debug_overlay.draw_reasons(
                pen, captions, camera, [e for tick, e in reversed(self._recent) if tick > since], _CHOSEN
            )
        pen.box(0, 0, camera.size[0], 34, INK)
        x = 12
        for number, kind in enumerate(ANIMALS, 1):
            words = f"{number} {kind.replace('_', ' ')}"
            pen.text((x, 8), words, _CHOSEN if kind == self.chosen else WHITE, 16)
            x += 9 * len(words) + 16
        pen.text((x + 16, 8), "facing left" if self.heading else "facing right", size=16)
        if world.tick < self._refused_until and self._pointer is not None:
            pen.text(self._pointer, "No room here", _FUSE, anchor=(0.5, 1.5))

    def _draw_forecast(self, pen: Pen, captions: debug_overlay.Captions) -> None:
        """The predicted path is cached: it stays valid while its animal follows it."""
        under = None if self._pointer is None else self.camera.to_world(*self._pointer)
        asked = (under, self.chosen, self.heading, self._watched, self.world.tick // _FORECAST_TICKS)
        if asked != self._forecast[0]:
            self._forecast = asked, self._predict(under)
        if self._forecast[1] is not None:
            debug_overlay.draw_forecast(pen, captions, self.camera, self._forecast[1])

    def _predict(self, under: Spot | None) -> Forecast | None:
        """Predict the path of the animal under the pointer, or else of the one that a click would spawn."""
        ticks, watched = _FORECAST_SECONDS * self.world.tick_rate, self._watched
        if under is not None:
            kinds = self._walkers()
            with suppress(TickfolkError):  # deep in land, or far off the map
                near = self.world.near(*under, _NEAR_PIXELS / self.camera.zoom)
                watched = next((actor for actor in near if actor.kind in kinds), None)
                if watched is None:
                    return self.world.predict(self.chosen, *under, self.heading, ticks=ticks)
        return None if watched is None or watched.gone else watched.predict(ticks)

    def _release(self, kind: str, pointer: Spot) -> None:
        try:
            self.world.spawn(kind, *self.camera.to_world(*pointer), self.heading)
        except TickfolkError:
            self._refused_until = self.world.tick + self.world.tick_rate

    def _walkers(self, steered: bool = False) -> list[str]:
        kinds = ((name, states_with(kind, "roam")) for name, kind in self.world.kinds.items())
        return [
            name for name, states in kinds if any(state.get("steered") or not steered for state in states)
        ]


def _fuse(actor: Actor) -> float:
    """Seconds until time alone ends its state."""
    rules = (
        rule
        for rule in actor.why().rules
        if len(rule.conditions) == 1 and rule.outcome.startswith(("go", "remove"))
    )
    return min((rule.conditions[0].left or math.inf for rule in rules), default=math.inf)


class Animals(Visit):
    """With nobody playing, it lets out one animal after another, and now and then sets them off."""

    def script(self) -> None:
        world = self.world
        turn, wait = divmod(world.tick, round(_RELEASE_SECONDS * world.tick_rate))
        if wait == 0:
            self.chosen = ANIMALS[turn % len(ANIMALS)]
            self._release_somewhere()
        if (world.tick + 1) % round(_FIRE_SECONDS * world.tick_rate) == 0:
            world.signal("fire")

    def _release_somewhere(self) -> None:
        """On dry land under a random point, and near the middle of the map if it can."""
        world, land = self.world, self.world.space
        sea = land.height if land.water is None else land.water
        for attempt in range(2 * _TRIES):
            left, width, height = (1 / 4, 5 / 8, 5 / 8) if attempt < _TRIES else (0, 1, 1)
            x, y = int(land.width * (left + width * world.random())), int(sea * height * world.random())
            ground = land.ray((x, y), (x, sea))
            if ground is not None and ground[1] - y > _HEADROOM:
                with suppress(TickfolkError):  # no room there
                    self.heading = 180 * int(x > land.width / 2)
                    actor = world.spawn(self.chosen, x, ground[1] - 1, self.heading)
                    self._watched = actor if self.chosen in ANIMALS[:2] else self._watched
                    return
