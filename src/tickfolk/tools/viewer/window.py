"""The viewer window."""

from __future__ import annotations

import math
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress

import pygame

from tickfolk import Actor, Controls, History, Kind, Reloader, Snapshot, TickfolkError
from tickfolk.adapters.pygame import Batch, InputReader, Pen, Speaker
from tickfolk.templates.widgets import Spot
from tickfolk.tools.viewer import panels
from tickfolk.tools.viewer.desktop import free_name
from tickfolk.tools.viewer.director import Director
from tickfolk.tools.viewer.inspector import Inspector

SPEEDS = (0.125, 0.25, 0.5, 1, 2, 4, 8)
ZOOMS = (1 / 16, 0.125, 0.25, 1 / 3, 0.5, 0.75, 1, 1.5, 2, 3, 4, 6, 8)
_HELP = "P pause   . step   - + speed   wheel zoom   {0}drag pan   {0}click inspect   R restart   F5 save   F9 load"
_BACKGROUND = (24, 26, 34)
_PAN_PIXELS = 700  # a second
_DRAG_PIXELS = 4  # a click that moves farther is a drag
_PICK_PIXELS = 14  # from an actor's position
_STATUS_FRAMES = 15  # between changes of the status, as rendering text costs more than a frame of sprites
_MOST_TICKS = 6  # in a frame at speed 1: a scene too heavy for the machine slows down, and stays smooth
_LONGEST_ADVANCE = 0.25  # seconds that one call of `advance` takes
_TAKE_OVER = {"w", "a", "s", "d", "mouse1", "left", "right"}


class Window:
    """`frame` does all the work of one frame, so that it can be driven without the clock.

    With `live_rules`, kinds are reloaded as looks are.
    """

    def __init__(
        self,
        screen: pygame.Surface,
        open_show: Callable[[], Director],
        director: Director,
        live_rules: bool = False,
    ) -> None:
        self._open_show, self._live_rules = open_show, live_rules
        self.screen = screen
        self.paused = False
        self.speed: float = 1
        self.closed = False
        self._input = InputReader()
        self._controls = self._input.read([])
        self._dragged = 0.0
        self._frames, self._status = 0, ""
        self._clock = pygame.time.Clock()
        self._start(director)

    def _start(self, director: Director) -> None:
        self.director = director
        self._waiting = director.waits
        self._key_error: TickfolkError | None = None
        self._stopped_by: TickfolkError | None = None  # shown until the game goes on
        self._show()

    def _show(self) -> None:
        """The director's view, which a game that goes to another scene replaces."""
        director = self.director
        self.inspector: Inspector | None = None
        self._view, director.history = director.view, History(director.world)
        self._sliding = False
        self._saved: Snapshot | None = None
        self._batch = Batch(director.view)
        self._speaker = Speaker(director.view)
        self._reloader = Reloader(director.view, kinds=self._live_rules)
        pygame.display.set_caption(f"{director.scene.title} - tickfolk")

    @property
    def _history(self) -> History:
        assert self.director.history is not None
        return self.director.history

    @property
    def _pointer(self) -> Spot:
        return self._controls.pointer

    @property
    def picked(self) -> Actor | None:
        return self.inspector.actor if self.inspector else None

    def run(self, ticks: int | None) -> None:
        self._clock.tick()
        while not self.closed and (ticks is None or self.director.world.tick < ticks):
            self.frame(self._clock.tick(60) / 1000, pygame.event.get())
            pygame.display.flip()

    def frame(self, seconds: float, happenings: Sequence[pygame.Event]) -> None:
        pressed = [key for happening in happenings for key in self._take(happening)]
        controls = Controls(self._controls.held, pressed, self._pointer)
        self._waiting = self._waiting and not (pressed or self.director.scripted)
        for key in pressed:
            self._obey(key)
        seconds *= not self._waiting
        self._reload()
        director = self.director
        director.scripted = director.scripted and not _TAKE_OVER.intersection(pressed)
        # While time stands, a player's command in every frame would only fill the log.
        is_idle = (self.paused or self._waiting) and not (controls.held or happenings)
        if (not director.scripted or not director.takes_input) and not self._sliding and not is_idle:
            with self._pausing_on_error():
                director.on_input(controls)
        if not director.takes_input:
            step = _PAN_PIXELS * seconds
            self._pan(controls.axis("right", "left") * step, controls.axis("down", "up") * step)
        rate = director.world.tick_rate
        self._advance(
            pressed.count(".") / rate if self.paused else min(seconds, _MOST_TICKS / rate) * self.speed
        )
        self._draw()

    def _reload(self) -> None:
        for news in self._reloader.poll():
            if isinstance(news, TickfolkError) and news not in self._reloader.errors:
                self._stop(news)  # new rules passed a bound
            elif isinstance(news, TickfolkError):
                print(f"error: {news}", file=sys.stderr)
            else:
                print(f"Reloaded {'the rules of ' * isinstance(news, Kind)}{news.name}", file=sys.stderr)

    @contextmanager
    def _pausing_on_error(self) -> Iterator[None]:
        try:
            yield
        except TickfolkError as error:
            self._stop(error)

    def _after_restore(self) -> None:
        with self._pausing_on_error():
            self.director.after_restore()

    def _stop(self, error: TickfolkError) -> None:
        if str(error) != str(self._stopped_by):
            print(f"error: {error}", file=sys.stderr)
        self._stopped_by, self.paused = error, True

    def _advance(self, seconds: float) -> None:
        director = self.director
        tick, stopped_by = director.world.tick, self._stopped_by
        pieces = max(math.ceil(seconds / _LONGEST_ADVANCE), 1)
        with self._pausing_on_error():
            for _ in range(pieces):
                self._speaker.play(director.advance(seconds / pieces))
        if director.world.tick != tick and self._stopped_by is stopped_by:
            self._stopped_by = None
        if director.view is not self._view:
            self._speaker.stop()
            self._show()
        if self.paused:
            director.view.catch_up()

    def _take(self, happening: pygame.Event) -> tuple[str, ...]:
        """Do what is the window's own. Returns the key or button that went down, if the game is to hear of it."""
        if self._slides(happening) or self._inspects(happening):
            return ()
        held = self._own_buttons() & self._controls.held
        self._controls = self._input.read([happening])
        if happening.type == pygame.QUIT:
            self.closed = True
        elif happening.type == pygame.MOUSEWHEEL and happening.y:
            self._zoom(1 if happening.y > 0 else -1)
        elif happening.type == pygame.MOUSEMOTION and held:
            self._dragged += abs(happening.rel[0]) + abs(happening.rel[1])
            if self._dragged > _DRAG_PIXELS:
                self._pan(*happening.rel)
        elif happening.type == pygame.MOUSEBUTTONDOWN:
            self._dragged = 0
        elif (
            happening.type == pygame.MOUSEBUTTONUP
            and held - self._controls.held
            and self._dragged <= _DRAG_PIXELS
        ):
            self._pick(happening.pos)
        return self._controls.pressed

    def _slides(self, happening: pygame.Event) -> bool:
        """Work the slider, if the event is meant for it."""
        if happening.type not in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEMOTION, pygame.MOUSEBUTTONUP):
            return False
        width, height = self.screen.get_size()
        share = panels.slider_share(happening.pos[0], width)
        if happening.type == pygame.MOUSEBUTTONDOWN and happening.button == 1:
            self._sliding = happening.pos[1] >= height - panels.BAR_HEIGHT and share < 1.05
        if not self._sliding:
            return False
        self._sliding, self.paused = happening.type != pygame.MOUSEBUTTONUP, True
        first, last = self._history.span
        self._history.go_near(first + share * (last - first))
        self.director.view.refresh()  # as no time passes for the sprites meanwhile
        self._after_restore()
        return True

    def _inspects(self, happening: pygame.Event) -> bool:
        """Work the inspector, if the event is meant for it. The game never hears of a click there."""
        inspector = self.inspector
        if inspector is None:
            return False
        if happening.type == pygame.MOUSEWHEEL and inspector.covers(self._pointer):
            inspector.scroll(self._pointer, -happening.y)
            return True
        if happening.type != pygame.MOUSEBUTTONDOWN or not inspector.covers(happening.pos):
            return False
        change = inspector.change_at(happening.pos)
        if change is not None and happening.button <= pygame.BUTTON_RIGHT:  # the wheel has buttons too
            self.paused = True
            if change.tick != self.director.world.tick:
                self._history.go_to(change.tick, until=lambda: inspector.has_made(change))
                self._after_restore()
        return True

    def _pick(self, spot: Spot) -> None:
        """A near miss counts, so that one who is small, quick or has no picture can be picked too."""
        director = self.director
        actor = director.view.actor_at(*spot)
        x, y = director.camera.to_world(*spot)
        with suppress(TickfolkError):  # beyond the range of a coordinate
            actor = actor or next(iter(director.world.near(x, y, _PICK_PIXELS / director.camera.zoom)), None)
        self.inspector = None if actor is None or actor.gone else Inspector(director, actor)

    def _save(self) -> None:
        path = free_name(self.director.scene.title, ".save")
        self.director.world.save(path)
        self._saved = self.director.world.snapshot()
        print(f"Saved to {path}", file=sys.stderr)

    def _own_buttons(self) -> set[str]:
        if self.director.uses_right_button:
            return {"mouse2"}
        return {"mouse2", "mouse3"} if self.director.takes_input else {"mouse1", "mouse2", "mouse3"}

    def _obey(self, key: str) -> None:
        if key == "escape":
            self.closed = True
        elif key == "p" or (key == "space" and not self.director.takes_input):
            self.paused = not self.paused
        elif key == ".":
            self.paused = True
        elif key in ("-", "[-]", "=", "+", "[+]"):
            self.speed = _next_of(SPEEDS, self.speed, -1 if "-" in key else 1)
        elif key in ("page up", "page down"):
            self._zoom(1 if key == "page up" else -1)
        elif key == "f9" and self._saved is not None:
            self.director.world.restore(self._saved)
            self._after_restore()
            self.director.history = History(self.director.world)
        elif key in ("r", "f5"):
            try:
                self._restart() if key == "r" else self._save()
            except TickfolkError as error:
                self._key_error = error
                print(f"error: {error}", file=sys.stderr)

    def _restart(self) -> None:
        director = self._open_show()
        self._speaker.stop()
        self._start(director)

    def _pan(self, dx: float, dy: float) -> None:
        camera = self.director.camera
        if dx or dy:
            (x, y), (x0, y0) = camera.to_world(dx, dy), camera.to_world(0, 0)
            camera.follow = None
            with suppress(TickfolkError):  # beyond the range of a coordinate
                camera.x, camera.y = camera.x - x + x0, camera.y - y + y0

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
        self.screen.fill(_BACKGROUND)  # a scene need have no ground
        with self._pausing_on_error():
            director.before_draw()
        self._batch.draw(self.screen)
        pen = Pen(self.screen)
        with self._pausing_on_error():
            director.draw(pen)
        width, height = self.screen.get_size()
        if self._waiting:
            pen.text((width / 2, height / 2), "Press any key to begin", size=32, anchor=(0.5, 0.5))
        errors = [*filter(None, [self._key_error, self._stopped_by]), *self._reloader.errors]
        tick, (first, last) = director.world.tick, self._history.span
        if self.inspector is not None:
            self.inspector.mark(pen)
        top = panels.complain(pen, width, errors)
        if self.inspector is not None:
            self.inspector.draw(
                pen, (width, height), top, self._pointer, self._history.exact_span, self.paused
            )
        button = "middle-" if director.uses_right_button else "right-" if director.takes_input else ""
        state = "paused" if self.paused else f"speed {self.speed:g}"
        self._frames += 1
        if self.paused or self._frames % _STATUS_FRAMES == 1:
            actors, pace = len(director.world.actors()), self._clock.get_fps()
            self._status = f"{actors:,} actors   tick {tick}   {state}   {pace:.0f} fps"
        share = (tick - first) / max(last - first, 1)
        panels.bar(pen, (width, height), share, (director.help, _HELP.format(button)), self._status)


def _next_of(steps: Sequence[float], value: float, direction: int) -> float:
    beyond = [step for step in steps if (step - value) * direction > 0]
    return min(beyond, key=lambda step: abs(step - value), default=value)
