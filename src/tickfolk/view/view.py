"""The View: runs a scene's world in real time, and shows it through an Animator."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from tickfolk.art import constants as art
from tickfolk.art.animator import Animator, SpriteEvent
from tickfolk.art.sprite import Sprite, SpriteGroup
from tickfolk.core import constants as core
from tickfolk.core import inputs
from tickfolk.core.errors import TickfolkError
from tickfolk.core.events import NO_EVENTS, Batch, Events
from tickfolk.core.inputs import Ints
from tickfolk.core.limits import MAX_SECONDS
from tickfolk.sim import constants as sim
from tickfolk.sim.handles.actor import Actor, Group
from tickfolk.sim.handles.world import Event
from tickfolk.view.clip_resolver import ClipResolver
from tickfolk.view.reactions import Reactions
from tickfolk.view.rollback import LONGEST_UNSEEN, Corrections
from tickfolk.view.scene import Scene
from tickfolk.view.scenery import PropSprites
from tickfolk.view.sprite_sync import SpriteSync
from tickfolk.view.wardrobe import Wardrobe

if TYPE_CHECKING:
    from PIL import Image

    from tickfolk.view.scene_painter import ScenePainter

LONGEST_ADVANCE = 0.25  # seconds; after a longer stall the game slows down rather than race to catch up


class View:
    """Its `animator` is in the world's units, and a game may add sprites of its own to it.

    With `smoothing`, a sprite whose actor a rollback has moved glides there, half the way in so many seconds.
    """

    def __init__(self, scene: Scene, seed: int = 0, *, smoothing: float = 0) -> None:
        if not isinstance(scene, Scene):
            raise TickfolkError(
                f"The scene is {scene!r}. Give Scene(world, looks), or what load_scene returns."
            )
        self.scene = scene
        self.world = scene.world
        self.camera = scene.camera
        self.animator = Animator(seed)
        self.animator._actor_of = self._actor_of
        self._simulation = m = scene.world._simulation
        grid = m.ctx.grid
        heights = None if grid is None or grid.heights.flat else grid.heights
        if heights is not None:
            self.animator._sprites.table.floats("floor", "f")
            self.animator._sprites.bind()
        self._owed = 0  # time toward the next tick, in flicks times the tick rate
        self._between = 1.0
        self._flicks = 0  # shown so far
        self._stepped_to = self._followed_to = (m.restores, m.tick)
        self._rewound = core.NONE  # the number of the last restore that a frame showed as such
        self._shown: tuple[int, float, int] | None = None
        self._version: int | None = None  # of the world, as props and cosmetics show it
        resolver = ClipResolver(scene, self.animator._library)
        self._sync = sync = SpriteSync(m.actors, heights, self.animator._playback, resolver, m.tick_rate)
        self._corrections = Corrections(m, sync, inputs.number(smoothing, "smoothing", 0, MAX_SECONDS))
        self._props = PropSprites(scene, self.animator, heights)
        cosmetics = scene._cosmetics
        self._reactions = Reactions(scene, self.animator, sync) if cosmetics.events else None
        self._wardrobe = (
            Wardrobe(scene, self.animator, sync) if cosmetics.bars or cosmetics.statuses else None
        )
        self._painter: ScenePainter | None = None
        self._watcher = _Watcher(self._corrections, self._reactions)
        m.watch(self._watcher)
        self._follow()

    def advance(self, seconds: float) -> Events[Event | SpriteEvent]:
        """Make the ticks that are due, then move the sprites on. Returns the world's events, then theirs.

        Actors are drawn between their last two ticks, so motion is smooth at any frame rate.
        """
        return self._advance(seconds, self.world.step, lambda: False)

    def _advance(
        self, seconds: float, step: Callable[[], Events[Event]], is_paused: Callable[[], bool]
    ) -> Events[Event | SpriteEvent]:
        seconds = inputs.number(seconds, "The time to advance, in seconds,", 0, MAX_SECONDS)
        seconds = min(seconds, max(LONGEST_ADVANCE, 1 / self.world.tick_rate))
        rate = self.world.tick_rate
        left = round(seconds * rate * art.SECOND)
        events: Events[Event] = NO_EVENTS
        shown: Events[SpriteEvent] = NO_EVENTS
        self._follow()
        # Each tick's actions begin at that tick's time.
        while not (paused := is_paused()) and left >= art.SECOND - self._owed:
            wait, self._owed = art.SECOND - self._owed, 0
            left -= wait
            events += step()
            shown += self.catch_up(wait / rate / art.SECOND, min(left / art.SECOND, 1))
        if paused:
            self._owed = 0
            return events + shown + self.catch_up()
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
        self.camera._shake.advance(seconds)
        self._corrections.apply()
        if self._corrections.advance(seconds):
            self._shown = None
        self._follow()
        events += self.animator.advance(0.0)
        if self._reactions is None:
            return events
        self._reactions.show(events, self._rewound)
        return events + self.animator.advance(0.0)

    def refresh(self) -> None:
        """Make every actor's sprite anew, after a change to the scene's looks or team colours."""
        self._sync.remove_all()
        if self._reactions is not None:
            self._reactions.clear()
        self._shown = self._version = None
        self._follow()

    def sprite(self, actor: Actor) -> Sprite | None:
        """The sprite that shows an actor, to tint it or attach something to it. None if it has no look."""
        slot = self._slot_of(actor)
        self._follow(only=[slot])
        return self._sprite_at(slot)

    def sprites(self, actors: Group | Iterable[Actor]) -> SpriteGroup:
        """The sprites that show some actors, in their order. Those with no look are left out."""
        if isinstance(actors, Group) and actors._simulation is self._simulation:
            slots = actors._live()
        elif np.iterable(actors) and not isinstance(actors, Group | str):
            slots = np.array(list(dict.fromkeys(map(self._slot_of, actors))), np.int64)
        else:
            raise TickfolkError(
                f"{actors!r} are not actors of this view's world. Give a Group or a list of them."
            )
        self._follow(only=slots)
        found: NDArray[np.int32] = self._sync.sprites_of(slots, self._simulation.columns["serial"][slots])
        return SpriteGroup(self.animator, found[found != core.NONE])

    def actor_at(self, x: float, y: float) -> Actor | None:
        """The frontmost actor whose picture is under a pixel of the screen."""
        painter = self._own_painter()
        self._follow(only=[] if self._is_remaking() else None)
        painter.lay_out(*self.camera.size)
        found = (self._actor_of(sprite) for sprite in painter.under(*inputs.pair((x, y), "the pixel")))
        return next((actor for actor in found if actor is not None and not actor.gone), None)

    def image(self, size: tuple[int, int] | None = None) -> Image.Image:
        """What the camera sees, as a Pillow RGB image. This needs no game engine."""
        width, height = (
            int(side) for side in inputs.pair(self.camera.size if size is None else size, "size", 1, 16384)
        )
        return self._own_painter().image(width, height)

    def _own_painter(self) -> ScenePainter:
        if self._painter is None:
            # A program that never draws need not load it.
            from tickfolk.view.scene_painter import ScenePainter

            self._painter = ScenePainter(self.scene, self.animator, self._follow)
        return self._painter

    def _slot_of(self, actor: Actor) -> int:
        if not isinstance(actor, Actor) or actor._simulation is not self._simulation:
            raise TickfolkError(f"{actor!r} is not an actor of this view's world. Give one that is.")
        return actor._live()

    def _follow(self, only: Ints | list[int] | None = None) -> int:
        """Bring the sprites and the camera up to date with the world. Returns the milliseconds shown so far.

        With the slots `only`, the rest wait if mere commands have come, or else a loop of both would be quadratic; and
        while a rollback makes its ticks again, as they must not go back.
        """
        m = self._simulation
        between = self._between if self._stepped_to == (m.restores, m.tick) else 1.0
        turn, actor = inputs.to_fixed(self.camera._turn()), self.camera.follow
        if actor is not None and (actor._simulation is not m or actor.gone):
            actor = None
        if self._shown != (m.version, between, turn):
            if self._sync.resolver.compiler is not m.compiler:
                self._sync.renumber()
            self._sync.aim(m.tick, between, turn)
            is_commanded = self._shown is not None and self._shown[1:] == (between, turn)
            is_commanded &= self._followed_to == (m.restores, m.tick)
            if only is not None and (is_commanded or self._is_remaking()):
                for slots in (only, [] if actor is None else [actor._slot]):
                    self._sync.update_some(np.ascontiguousarray(slots, np.int64).data, self._is_remaking())
            else:
                self._update()
                self._shown = (m.version, between, turn)
        if actor is not None:
            leader = self._sprite_at(actor._slot) or actor
            self.camera.x, self.camera.y = leader.x, leader.y
        return self._flicks // art.MILLISECOND

    def _is_remaking(self) -> bool:
        return self._simulation.tick < self._followed_to[1] <= self._simulation.rollback.newest

    def _update(self) -> None:
        m, (restores, tick) = self._simulation, self._followed_to
        seconds = 0 if restores == m.restores else (m.tick - tick) / m.tick_rate
        self._corrections.apply()
        if restores != m.restores:
            self._sync.follow_ids()
        self._sync.update(not 0 <= seconds <= sim.LONGEST_ROLLBACK)
        self._followed_to = (m.restores, m.tick)
        if not -LONGEST_UNSEEN <= seconds <= sim.LONGEST_ROLLBACK:
            self._rewound = m.restores
            if self._reactions is not None:
                self._reactions.clear()
        if self._version != m.version:
            self._version = m.version
            self._props.follow()
            if self._wardrobe is not None:
                self._wardrobe.follow()

    def _sprite_at(self, slot: int) -> Sprite | None:
        sprite = self._sync.sprite_of(slot)
        return None if sprite == core.NONE else Sprite(self.animator, sprite)

    def _actor_of(self, sprite: Sprite) -> Actor | None:
        slot = self._sync.actor_of(sprite._slot, sprite._serial)
        if slot == core.NONE:
            return None
        serial, kind = self._sync.identity(slot)
        return Actor(self._simulation, slot, serial, self._sync.resolver.kind_names[kind])


class _Watcher:
    """Hears of each tick, so that a game which steps the world itself need pass nothing on."""

    def __init__(self, corrections: Corrections, reactions: Reactions | None) -> None:
        self._corrections, self._reactions = corrections, reactions

    def stepped(self, events: Batch | None) -> None:
        self._corrections.stepped()
        if self._reactions is not None:
            self._reactions.stepped(events)
