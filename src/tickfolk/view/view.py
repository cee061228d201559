"""The View: runs a scene's world in real time, and shows it through an Animator."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from tickfolk.art import constants as art
from tickfolk.art.animator import Animator, SpriteEvent
from tickfolk.art.sprite import Sprite, SpriteGroup
from tickfolk.core import constants as core
from tickfolk.core import inputs
from tickfolk.core.errors import TickfolkError
from tickfolk.core.events import NO_EVENTS, Events
from tickfolk.core.limits import MAX_SECONDS
from tickfolk.sim.handles.actor import Actor
from tickfolk.sim.handles.world import Event
from tickfolk.space import constants as space
from tickfolk.view.clip_resolver import ClipResolver
from tickfolk.view.collage import Collage
from tickfolk.view.ground import Words
from tickfolk.view.painter import Painter
from tickfolk.view.scene import Prop, Scene
from tickfolk.view.sprite_sync import SpriteSync

if TYPE_CHECKING:
    from PIL import Image

LONGEST_ADVANCE = 0.25  # seconds; after a longer stall the game slows down rather than race to catch up


class View:
    """Its `animator` is in the world's units, and a game may add sprites of its own to it."""

    def __init__(self, scene: Scene, seed: int = 0) -> None:
        if not isinstance(scene, Scene):
            raise TickfolkError(
                f"The scene is {scene!r}. Give Scene(world, looks), or what load_scene returns."
            )
        self.scene = scene
        self.world = scene.world
        self.camera = scene.camera
        self.animator = Animator(seed)
        self.animator._actor_of = self._actor_of
        self._simulation = scene.world._simulation
        grid = self._simulation.ctx.grid
        self._heights = None if grid is None or grid.heights.flat else grid.heights
        if self._heights is not None:
            self.animator._playback.sprites.table.floats("floor", "f")
            self.animator._playback.sprites.bind()
        self._owed = 0  # time toward the next tick, in flicks times the tick rate
        self._between = 1.0
        self._flicks = 0  # shown so far
        self._stepped_to = (self._simulation.restores, self.world.tick)
        self._shown: object = None
        self._sync = self._new_sync()
        self._gates: list[tuple[Sprite, int, int]] = []
        self._pieces: dict[int, tuple[SpriteGroup, int]] = {}  # the sprites that show those of a Collage
        self._torn: frozenset[int] = frozenset()
        self._painter: Painter | None = None
        for prop in scene._props:
            self._add(prop)
        self._follow()

    def advance(self, seconds: float) -> Events[Event | SpriteEvent]:
        """Make the ticks that are due, then move the sprites on. Returns the world's events, then theirs.

        Actors are drawn between their last two ticks, so motion is smooth at any frame rate.
        """
        seconds = inputs.number(seconds, "The time to advance, in seconds,", 0, MAX_SECONDS)
        seconds = min(seconds, max(LONGEST_ADVANCE, 1 / self.world.tick_rate))
        rate = self.world.tick_rate
        left = round(seconds * rate * art.SECOND)
        events: Events[Event] = NO_EVENTS
        shown: Events[SpriteEvent] = NO_EVENTS
        self._follow()
        while left >= art.SECOND - self._owed:  # each tick's actions begin at that tick's time
            wait, self._owed = art.SECOND - self._owed, 0
            left -= wait
            events += self.world.step()
            shown += self.catch_up(wait / rate / art.SECOND, min(left / art.SECOND, 1))
        self._owed += left
        return events + shown + self.catch_up(left / rate / art.SECOND, self._owed / art.SECOND)

    def catch_up(self, seconds: float = 0, between: float = 1) -> Events[SpriteEvent]:
        """For a game that steps the world itself: move the sprites on, and show the world as it is now.

        `between` is how far through the last tick to show the actors, from 0 to 1.
        """
        inputs.number(seconds, "The time to advance, in seconds,", 0, MAX_SECONDS)
        self._between = inputs.number(between, "between", 0, 1)
        self._stepped_to = (self._simulation.restores, self.world.tick)
        self._flicks += round(seconds * art.SECOND)
        events = self.animator.advance(seconds)
        self._follow()
        return events + self.animator.advance(0.0)

    def refresh(self) -> None:
        """Make every actor's sprite anew, after a change to the scene's looks or team colours."""
        self._sync.remove_all()
        self._sync = self._new_sync()
        self._follow()

    def sprite(self, actor: Actor) -> Sprite | None:
        """The sprite that shows an actor, to tint it or attach something to it. None if it has no look."""
        if not isinstance(actor, Actor) or actor._simulation is not self._simulation:
            raise TickfolkError(f"{actor!r} is not an actor of this view's world. Give one that is.")
        slot = actor._live()
        self._follow()
        return self._sprite_at(slot)

    def actor_at(self, x: float, y: float) -> Actor | None:
        """The frontmost actor whose picture is under a pixel of the screen."""
        painter = self._own_painter()
        painter.prepare(*self.camera.size)
        found = (self._actor_of(sprite) for sprite in painter.under(*inputs.pair((x, y), "the pixel")))
        return next((actor for actor in found if actor is not None), None)

    def image(self, size: tuple[int, int] | None = None) -> Image.Image:
        """What the camera sees, as a Pillow RGB image. This needs no game engine."""
        width, height = (
            int(side) for side in inputs.pair(self.camera.size if size is None else size, "size", 1, 16384)
        )
        return self._own_painter().image(width, height)

    def _own_painter(self) -> Painter:
        if self._painter is None:
            self._painter = _ViewPainter(self)
        return self._painter

    def _new_sync(self) -> SpriteSync:
        self._restores, self._shown = self._simulation.restores, None
        resolver = ClipResolver(self.scene, self.animator._library)
        return SpriteSync(
            self._simulation.actors,
            self._heights,
            self.animator._playback,
            resolver,
            self.world.tick_rate,
        )

    def _follow(self) -> None:
        """Bring the sprites and the camera up to date with the world, if they are not."""
        m = self._simulation
        if self._restores != m.restores:
            self._sync.remove_all()
            self._sync = self._new_sync()
        between = self._between if self._stepped_to == (m.restores, m.tick) else 1.0
        turn = inputs.to_fixed(self.camera._turn())
        if self._shown != (m.version, between, turn):
            self._sync.update(m.tick, between, turn)
            self._shown = (m.version, between, turn)
            for gate, column, row in self._gates:
                if gate.alive:
                    gate.visible = self.world.is_shut(column, row)
        if self._pieces and isinstance(ground := self.scene._ground, Collage):
            self._hide(ground.torn())
        actor = self.camera.follow
        if actor is not None and actor._simulation is m and not actor.gone:
            leader = self._sprite_at(actor._slot) or actor
            self.camera.x, self.camera.y = leader.x, leader.y

    def _hide(self, torn: frozenset[int]) -> None:
        for piece in () if torn is self._torn else torn ^ self._torn:
            group, place = self._pieces[piece]
            if (sprite := group[place]).alive:
                sprite.visible = piece not in torn
        self._torn = torn

    def _add(self, prop: Prop) -> None:
        """A prop on a door shows only while that is shut."""
        grid = self.world.space
        for play in dict.fromkeys(prop.plays):
            xs, ys = np.array([p for p, name in zip(prop.points, prop.plays, strict=True) if name == play]).T
            group = self.animator.add_many(
                prop.look,
                play,
                xs,
                ys,
                random_phase=not prop.fixed,
                layer=prop.layer,
                team_color=prop.team_color,
            )
            self._pieces |= {piece: (group, i) for i, piece in enumerate(prop.pieces) if piece is not None}
            if prop.fixed:
                continue
            if self._heights is not None:
                floors = np.array(
                    list(map(self._heights.surface, *(inputs.many_to_fixed(p).tolist() for p in (xs, ys))))
                )
                arrays = self.animator._playback.sprites.table.arrays
                arrays["z"][group._live()] = arrays["floor"][group._live()] = floors / core.ONE
            if self._simulation.space.side_view:
                continue
            columns = (xs // grid.cell).astype(int).clip(0, grid.columns - 1)
            rows = (ys // grid.cell).astype(int).clip(0, grid.rows - 1)
            for i in np.flatnonzero(grid.land[rows, columns] == space.DOOR).tolist():
                self._gates.append((group[i], int(columns[i]), int(rows[i])))

    def _sprite_at(self, slot: int) -> Sprite | None:
        if not self._sync.has_sprite(slot):
            return None
        return Sprite(self.animator, int(self._sync.table.arrays["sprite"][slot]))

    def _actor_of(self, sprite: Sprite) -> Actor | None:
        slot = self._sync.actor_of(sprite._slot, sprite._serial)
        if slot == core.NONE:
            return None
        serial, kind = (int(self._sync.table.arrays[name][slot]) for name in ("serial", "kind"))
        return Actor(self._simulation, slot, serial, self._sync.resolver.kind_names[kind])


class _ViewPainter(Painter):
    """Paints a view's sprites through its camera, over its scene's ground."""

    def __init__(self, shown: View) -> None:
        super().__init__(shown.animator)
        self._view = shown
        self._size = (0, 0)

    def prepare(self, width: int, height: int) -> None:
        self._size = (width, height)
        self._view._follow()
        self._view.camera.size = self._size
        self.matrix = self._view.camera._matrix()
        super().prepare(width, height)

    def ground(self) -> Words | None:
        ground = self._view.scene._ground
        if ground is None:
            return None
        ground.set_time(self._view._flicks // art.MILLISECOND)
        return ground.render(self.matrix, *self._size)

    def to_world(self, x: float, y: float, size: tuple[int, int]) -> tuple[float, float]:
        self._view.camera.size = size
        return self._view.camera.to_world(x, y)
