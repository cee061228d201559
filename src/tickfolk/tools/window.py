"""The viewer window."""

from __future__ import annotations

import sys
import textwrap
from collections.abc import Callable, Sequence
from functools import lru_cache

import pygame

from tickfolk.adapters.pygame import Batch, Speaker
from tickfolk.api.reloading import Reloader
from tickfolk.art.colors import Rgb
from tickfolk.core.errors import TickfolkError
from tickfolk.core.events import NO_EVENTS, Events
from tickfolk.core.limits import MAX_COORDINATE
from tickfolk.sim.actor import Actor
from tickfolk.sim.world import Event
from tickfolk.tools.director import Director, Hands
from tickfolk.tools.overlay import WHITE, Pen, Spot, corner, lettering
from tickfolk.view.ground import BACKGROUND
from tickfolk.view.view import LONGEST_ADVANCE

SPEEDS = (0.125, 0.25, 0.5, 1, 2, 4, 8)
ZOOMS = (1 / 16, 0.125, 0.25, 1 / 3, 0.5, 0.75, 1, 1.5, 2, 3, 4, 6, 8)
_HELP = "P pause   . step   - + speed   wheel zoom   {pan} pan   {pick} inspect   R restart   Esc quit"
_PAN_PIXELS = 700  # a second
_DRAG_PIXELS = 4  # a click that moves farther is a drag
_PICKED = (255, 240, 120)
_ALARM = (150, 36, 44)
_TAKE_OVER = {"w", "a", "s", "d", "mouse1", "left", "right"}


class Window:
    """`frame` does all the work of one frame, so that it can be driven without the clock."""

    def __init__(self, open_show: Callable[[], Director], director: Director) -> None:
        self._open_show = open_show
        self.screen = pygame.display.set_mode(director.camera.size, pygame.RESIZABLE)
        self.paused = False
        self.speed: float = 1
        self.closed = False
        self._held: set[str] = set()
        self._pointer: Spot = (0, 0)
        self._dragged = 0.0
        self._clock = pygame.time.Clock()
        self._start(director)

    def _start(self, director: Director) -> None:
        self.director = director
        self.picked: Actor | None = None
        self.scripted = director.plays_itself
        self._owed = 0.0
        self._batch = Batch(director.view)
        self._speaker = Speaker(director.view)
        self._reloader = Reloader(director.view)
        self._restart_error: TickfolkError | None = None
        pygame.display.set_caption(f"{director.scene.title} - tickfolk")

    def run(self, ticks: int | None) -> None:
        self._clock.tick()
        while not self.closed and (ticks is None or self.director.world.tick < ticks):
            self.frame(self._clock.tick(60) / 1000, pygame.event.get())
            pygame.display.flip()

    def frame(self, seconds: float, happenings: Sequence[pygame.Event]) -> None:
        pressed = tuple(key for happening in happenings if (key := self._take(happening)))
        hands = Hands(frozenset(self._held), pressed, self._pointer)
        for key in pressed:
            self._obey(key)
        for news in self._reloader.poll():
            print(
                f"error: {news}" if isinstance(news, TickfolkError) else f"Reloaded {news.name}",
                file=sys.stderr,
            )
        director = self.director
        self.scripted = self.scripted and not _TAKE_OVER.intersection(pressed)
        if not self.scripted or not director.takes_hands:
            director.play(hands)
        if not director.takes_hands:
            step = _PAN_PIXELS * seconds
            self._pan(hands.axis("right", "left") * step, hands.axis("down", "up") * step)
        rate = director.world.tick_rate
        self._advance(
            pressed.count(".") / rate if self.paused else min(seconds, LONGEST_ADVANCE) * self.speed
        )
        self._draw()

    def _advance(self, seconds: float) -> None:
        director = self.director
        self._owed += seconds * director.world.tick_rate
        events: Events[Event] = NO_EVENTS
        while self._owed > 1 - 1e-9:
            self._owed -= 1
            events += director.step(self.scripted)
        self._speaker.play(events + director.view.catch_up(seconds, 1 if self.paused else max(self._owed, 0)))
        while director.jingles:
            self._speaker._play(director.jingles.pop(), 1)

    def _take(self, happening: pygame.Event) -> str | None:
        """Follow the mouse and what is held. Returns the name of a key or button that went down."""
        if happening.type == pygame.QUIT:
            self.closed = True
        elif happening.type == pygame.WINDOWFOCUSLOST:
            self._held.clear()
        elif happening.type == pygame.MOUSEWHEEL and happening.y:
            self._zoom(1 if happening.y > 0 else -1)
        elif happening.type == pygame.MOUSEMOTION:
            self._pointer = happening.pos
            if self._own_buttons() & self._held:
                self._dragged += abs(happening.rel[0]) + abs(happening.rel[1])
                if self._dragged > _DRAG_PIXELS:
                    self._pan(*happening.rel)
        elif happening.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self._pointer = happening.pos
            button = f"mouse{happening.button}"
            if happening.type == pygame.MOUSEBUTTONDOWN:
                self._dragged = 0
                self._held.add(button)
                return button
            self._held.discard(button)
            if button in self._own_buttons() and self._dragged <= _DRAG_PIXELS:
                self.picked = self.director.view.actor_at(*happening.pos)
        elif happening.type == pygame.KEYDOWN:
            self._held.add(pygame.key.name(happening.key))
            return pygame.key.name(happening.key)
        elif happening.type == pygame.KEYUP:
            self._held.discard(pygame.key.name(happening.key))
        return None

    def _own_buttons(self) -> set[str]:
        return {"mouse2", "mouse3"} if self.director.takes_hands else {"mouse1", "mouse2", "mouse3"}

    def _obey(self, key: str) -> None:
        if key == "escape":
            self.closed = True
        elif key == "p" or (key == "space" and not self.director.takes_hands):
            self.paused = not self.paused
        elif key == ".":
            self.paused = True
        elif key in ("-", "[-]", "=", "+", "[+]"):
            self.speed = _next_of(SPEEDS, self.speed, -1 if "-" in key else 1)
        elif key in ("page up", "page down"):
            self._zoom(1 if key == "page up" else -1)
        elif key == "r":
            try:
                director = self._open_show()
                self._speaker.stop()
                self._start(director)
            except TickfolkError as error:
                self._restart_error = error
                print(f"error: {error}", file=sys.stderr)

    def _pan(self, dx: float, dy: float) -> None:
        camera = self.director.camera
        if dx or dy:
            (x, y), (x0, y0) = camera.to_world(dx, dy), camera.to_world(0, 0)
            camera.follow = None
            camera.x, camera.y = (
                max(-MAX_COORDINATE, min(v, MAX_COORDINATE)) for v in (camera.x - x + x0, camera.y - y + y0)
            )

    def _zoom(self, direction: int) -> None:
        """What is under the pointer stays there."""
        camera = self.director.camera
        under = camera.to_world(*self._pointer)
        camera.zoom = _next_of(ZOOMS, camera.zoom, direction)
        if camera.follow is None:
            x, y = camera.to_screen(*under)
            self._pan(self._pointer[0] - x, self._pointer[1] - y)

    def _draw(self) -> None:
        director = self.director
        self.screen = pygame.display.get_surface() or self.screen
        if director.scene._ground is None:
            self.screen.fill(BACKGROUND)
        director.aim_camera()
        self._batch.draw(self.screen)
        pen = SurfacePen(self.screen)
        director.draw(pen)
        if self.picked is not None and not self.picked.gone:
            _describe(pen, director, self.picked)
        width, height = self.screen.get_size()
        _complain(pen, width, [*filter(None, [self._restart_error]), *self._reloader.errors])
        mouse = (
            {"pan": "right-drag", "pick": "right-click"}
            if director.takes_hands
            else {"pan": "drag", "pick": "click"}
        )
        pen.text(
            (8, height - 2), f"{director.help}   {_HELP.format(**mouse)}".strip(), size=13, anchor=(0, 1)
        )
        state = "paused" if self.paused else f"speed {self.speed:g}"
        status = f"{director.world._machine.actors.count:,} actors   tick {director.world.tick}   {state}"
        pen.text(
            (width - 8, height - 2), f"{status}   {self._clock.get_fps():.0f} fps", size=13, anchor=(1, 1)
        )


def _next_of(steps: Sequence[float], value: float, direction: int) -> float:
    beyond = [step for step in steps if (step - value) * direction > 0]
    return min(beyond, key=lambda step: abs(step - value), default=value)


def _complain(pen: Pen, width: int, errors: Sequence[TickfolkError]) -> None:
    lines = [line for error in errors for line in textwrap.wrap(str(error), max(width // 8, 20))]
    if lines:
        pen.box(0, 0, width, 20 * len(lines) + 12, _ALARM)
    for number, line in enumerate(lines):
        pen.text((8, 6 + 20 * number), line)


def _describe(pen: Pen, director: Director, actor: Actor) -> None:
    camera = director.camera
    x, y = camera.to_screen(actor.x, actor.y)
    if len(route := actor.route):
        pen.line([(x, y), *(camera.to_screen(*point) for point in route)], _PICKED, 2)
    pen.ring((x, y), 12 * camera.zoom + 2, _PICKED, 2)
    sprite = director.view.sprite(actor)
    lines = [
        f"{actor.kind} {actor.id}" + (f", team {actor.team}" if actor.team else ""),
        f"state {actor.state}, action {actor.action}",
        f"at {actor.x:.0f}, {actor.y:.0f}, heading {actor.heading:.0f}, health {actor.health:g}",
        *([f"clip {sprite.clip}, frame {sprite.frame}"] if sprite else []),
        *(f"{name} = {value:g}" for name, value in actor.vars.items()),
    ]
    pen.box(8, 30, 330, 20 * len(lines) + 12, BACKGROUND)
    for number, line in enumerate(lines):
        pen.text((16, 36 + 20 * number), line, WHITE if number else _PICKED)


class SurfacePen:
    def __init__(self, surface: pygame.Surface) -> None:
        self._surface = surface

    def line(self, points: Sequence[Spot], color: Rgb, width: int = 1) -> None:
        pygame.draw.lines(self._surface, color, False, points, width)

    def ring(self, center: Spot, radius: float, color: Rgb, width: int = 1) -> None:
        pygame.draw.circle(self._surface, color, center, radius, width)

    def box(self, left: float, top: float, width: float, height: float, color: Rgb) -> None:
        pygame.draw.rect(self._surface, color, (left, top, width, height))

    def text(self, at: Spot, words: str, color: Rgb = WHITE, size: int = 15, anchor: Spot = (0, 0)) -> None:
        letters = _letters(words, color, size)
        self._surface.blit(letters, corner(at, letters.get_size(), anchor))


@lru_cache(256)
def _letters(words: str, color: Rgb, size: int) -> pygame.Surface:
    image = lettering(words, color, size)
    return pygame.image.frombytes(image.tobytes(), image.size, "RGBA")
