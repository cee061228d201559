"""The kernel that keeps a sprite on each actor. It only ever reads the world."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from tickfolk.art import constants as art
from tickfolk.art.playback import Playback
from tickfolk.art.sprites import Sprites
from tickfolk.core import columns, pool
from tickfolk.core import constants as core
from tickfolk.core.columns import Narrows, Octets, Reals, Table, Wides
from tickfolk.core.inputs import Ints
from tickfolk.core.kernels import nogil
from tickfolk.sim import constants as sim
from tickfolk.sim.state.actors import Actors
from tickfolk.space.grid.heights import HeightField
from tickfolk.view import constants as view
from tickfolk.view.clip_resolver import ClipResolver


class SpriteSync:
    """A row for each of the world's slots, with the values last applied to its sprite, to detect changes."""

    def __init__(
        self,
        actors: Actors,
        heights: HeightField | None,
        playback: Playback,
        resolver: ClipResolver,
        tick_rate: int,
    ) -> None:
        self.actors = actors
        self.heights: HeightField = heights  # type: ignore[assignment]
        self.playback = playback
        self.sprites: Sprites = playback.sprites
        self.resolver: ClipResolver = resolver
        self.ware_point = resolver.ware_point
        self.deck_layers = resolver.deck_layers
        self.tick_rate = tick_rate
        self.clip_cache: dict[int, tuple[int, int]] = {}
        self.colors: dict[int, int] = {}
        self.table: Table = Table()
        self.by_sprite: Table = Table()
        self.used = 0
        self.easing = False  # whether any is off its actor
        self.bind()

    def bind(self) -> None:
        self.serial: Wides = self.table.ints("serial", "q")
        self.sprite: Narrows = self.table.ints("sprite", "i")
        self.sprite_serial: Narrows = self.table.ints("sprite_serial", "i")  # 0 for an actor with no sprite
        self.kind: Narrows = self.table.ints("kind", "i")
        self.look: Narrows = self.table.ints("look", "i")
        self.action: Narrows = self.table.ints("action", "i")
        self.starts: Narrows = self.table.ints("starts", "i")
        self.timing: Narrows = self.table.ints("timing", "i")
        self.team: Narrows = self.table.ints("team", "i")
        self.raised: Narrows = self.table.ints("raised", "i")  # by so many layers, to show above a deck
        self.late: Narrows = self.table.ints("late", "i")  # a rollback has shown that it began more actions
        # The id of the one before, if the game had hidden him.
        self.hidden: Wides = self.table.ints("hidden", "q")
        self.off_x: Reals = self.table.floats("off_x", "d")  # what is left of a correction by a rollback
        self.off_y: Reals = self.table.floats("off_y", "d")
        self.changed: Octets = self.table.ints("changed", "B")  # in more than its place
        self.actor_slot: Narrows = self.by_sprite.ints("actor_slot", "i")

    def aim(self, tick: int, between: float, turn: int) -> None:
        """Sprites are to show `between` of the way through the last tick, with `turn` added to their headings."""
        used = self.actors.used
        if used > len(self.serial):
            room = used + used // view.HEADROOM
            self.sprites.reserve(room - self.used)
            self.table.reserve(room)
            self.bind()
        self.used = max(self.used, used)
        self.tick, self.between, self.turn = tick, between, turn

    def update(self, jumped: bool) -> None:
        """Most actors have only moved, and are placed in a shared pass. The rest are then seen to in order."""
        pool.share(place_some, self, min(self.used, len(self.actors.serial)), view.PIECE_SPRITES)
        for slot in range(self.used):
            if jumped or self.changed[slot]:
                self.follow(slot, jumped)
            elif self.heights is not None and self.has_sprite(slot):
                self.sync_floor(slot)

    def update_some(self, slots: Wides, is_remaking: bool) -> None:
        """In the middle of a rollback these get sprites and places, but what already plays goes on."""
        for i in range(len(slots)):
            bearer = self.bearer_of(slots[i])
            if bearer != core.NONE:
                self.update_one(bearer, is_remaking)
            self.update_one(slots[i], is_remaking)

    def update_one(self, slot: int, is_remaking: bool) -> None:
        if not is_remaking:
            self.follow(slot, False)
        elif self.match_and_place(slot) and self.has_sprite(slot):
            self.play_action(slot, view.FRESH)
            self.sync_stage(slot)

    def bearer_of(self, slot: int) -> int:
        actors = self.actors
        return actors.living(actors.bearer[slot]) if actors.orders[slot] == sim.CARRIED else core.NONE

    def follow(self, slot: int, jumped: bool) -> None:
        fresh: bool = self.match_and_place(slot)
        if not self.has_sprite(slot):
            return
        if fresh or jumped:
            self.play_action(slot, view.FRESH if fresh else view.JUMPED)
        elif self.starts[slot] != self.actors.action_starts[slot]:
            self.play_action(slot, view.BEGUN)
        elif self.action[slot] != self.actors.action[slot] or self.late[slot]:
            self.play_action(slot, view.LATE)
        self.sync_stage(slot)
        if self.actors.orders[slot] == sim.CARRIED or self.sprites.parent[self.sprite[slot]] != core.NONE:
            self.sync_attachment(slot)

    @nogil
    def has_changed(self, slot: int) -> bool:
        """Whether `follow` may have more to do than to place its sprite."""
        actors = self.actors
        if self.serial[slot] != actors.serial[slot]:
            return True
        if not self.has_sprite(slot):
            return self.kind[slot] != actors.kind[slot] and self.serial[slot] != 0
        return (
            self.kind[slot] != actors.kind[slot]
            or self.team[slot] != actors.team[slot]
            or self.starts[slot] != actors.action_starts[slot]
            or self.action[slot] != actors.action[slot]
            or self.late[slot] != 0
            or self.timing[slot] & view.STAGED != 0
            or actors.orders[slot] == sim.CARRIED
            or self.sprites.parent[self.sprite[slot]] != core.NONE
        )

    def match_and_place(self, slot: int) -> bool:
        """Returns whether its sprite is new."""
        fresh: bool = self.match(slot)
        if self.has_sprite(slot):
            self.place(slot, self.substeps_behind(self.actors.kinds.rate[self.actors.kind[slot]]))
            if self.heights is not None:
                self.sync_floor(slot)
            if self.team[slot] != self.actors.team[slot]:
                self.sync_team_color(slot)
        return fresh

    def match(self, slot: int) -> bool:
        """Whether the slot holds another actor now, whose sprite is then new."""
        actors = self.actors
        if self.serial[slot] == actors.serial[slot]:
            if self.kind[slot] == actors.kind[slot] or self.serial[slot] == 0:
                return False
            if self.resolver.is_same(self.kind[slot], actors.kind[slot]):
                self.kind[slot] = actors.kind[slot]
                return False
        self.replace_sprite(slot)
        return True

    @nogil
    def place(self, slot: int, lag: float) -> None:
        actors, sprites = self.actors, self.sprites
        sprite = self.sprite[slot]
        sprites.x[sprite] = (actors.x[slot] - actors.moved_x[slot] * lag) / core.ONE
        sprites.y[sprite] = (actors.y[slot] - actors.moved_y[slot] * lag) / core.ONE
        sprites.z[sprite] = actors.z[slot] / core.ONE
        if self.easing:
            sprites.x[sprite] += self.off_x[slot]
            sprites.y[sprite] += self.off_y[slot]
        sprites.heading[sprite] = (actors.heading[slot] + self.turn) % core.TURN

    def sync_stage(self, slot: int) -> None:
        if self.timing[slot] & view.STAGED and self.actors.stage[slot] != core.NONE:
            self.playback.set_stage(self.sprite[slot], self.actors.stage[slot])

    def sync_floor(self, slot: int) -> None:
        actors = self.actors
        sprite = self.sprite[slot]
        self.sprites.floor[sprite] = (
            self.heights.beneath(actors.x[slot], actors.y[slot], actors.z[slot]) / core.ONE
        )
        if not self.deck_layers:
            return
        raised = self.deck_layers * self.heights.over_deck(actors.x[slot], actors.y[slot], actors.z[slot])
        layer = self.sprites.layer[sprite] + raised - self.raised[slot]
        self.sprites.layer[sprite] = max(min(layer, art.MAX_LAYER), -art.MAX_LAYER)
        self.raised[slot] = raised

    def sync_attachment(self, slot: int) -> None:
        """A ware is attached to its bearer's point "ware" while it is carried, if the frame has that point."""
        sprites = self.sprites
        sprite = self.sprite[slot]
        parent = core.NONE
        bearer = self.bearer_of(slot)
        if bearer != core.NONE and self.has_sprite(bearer):
            parent = self.sprite[bearer]
            if sprites.timelines.point(sprites.pose(parent), self.ware_point) == core.NONE:
                parent = core.NONE
        if parent != core.NONE:
            sprites.z[sprite] = 0.0
            if parent != sprites.parent[sprite]:
                sprites.attach(sprite, parent, self.ware_point)
        elif sprites.parent[sprite] != core.NONE and sprites.point[sprite] == self.ware_point:
            sprites.detach(sprite)

    def detach_actors(self, sprite: int) -> None:
        """Detach the actors attached to a sprite, so that they are not removed with it."""
        child = self.sprites.child[sprite]
        while child != core.NONE:
            following = self.sprites.sibling[child]
            if self.actor_of(child, self.sprites.serial[child]) != core.NONE:
                self.sprites.detach(child)
            child = following

    @nogil
    def substeps_behind(self, rate: int) -> float:
        """How many of its last moves an actor is shown behind, so that it keeps an even pace.

        A kind whose substeps fall unevenly on the ticks trails by as much as a substep can be late.
        """
        common = self.tick_rate
        rest = rate
        while rest:
            common, rest = rest, common % rest
        waiting = self.tick_rate - common - self.tick * rate % self.tick_rate
        return (waiting + (1.0 - self.between) * rate) / self.tick_rate

    @nogil
    def has_sprite(self, slot: int) -> bool:
        """False too if the game has removed the sprite."""
        return (
            self.sprite_serial[slot] != 0
            and self.sprites.serial[self.sprite[slot]] == self.sprite_serial[slot]
        )

    def actor_of(self, sprite: int, serial: int) -> int:
        """The slot of the actor that a sprite shows, or NONE."""
        slot = self.actor_slot[sprite] if sprite < len(self.actor_slot) else 0
        return slot if self.sprite_serial[slot] == serial else core.NONE

    def identity(self, slot: int) -> tuple[int, int]:
        """The id and the kind of the actor that was last shown in a slot."""
        return self.serial[slot], self.kind[slot]

    def sprite_of(self, slot: int) -> int:
        return self.sprite[slot] if 0 <= slot < self.used and self.has_sprite(slot) else core.NONE

    def sprites_of(self, slots: Ints, serials: Ints) -> NDArray[np.int32]:
        """The slots of some actors' sprites; NONE for one who is gone or has none."""
        found = np.empty(len(slots), np.int32)
        self.find_sprites(columns.view(slots), columns.view(serials), found.data)
        return found

    def find_sprites(self, slots: Wides, serials: Wides, found: Narrows) -> None:
        for i in range(len(slots)):
            sprite: int = self.sprite_of(slots[i])
            found[i] = sprite if sprite != core.NONE and self.serial[slots[i]] == serials[i] else core.NONE

    def is_hidden(self, slot: int, serial: int, sprite: int) -> bool:
        """Whether the game has hidden an actor's sprite, or had when it went."""
        if sprite != core.NONE:
            return self.sprites.flags[sprite] & art.HIDDEN != 0
        return slot < self.used and self.hidden[slot] == serial

    def zero_hidden(self, rows: Wides, sprites: Narrows, values: Reals) -> None:
        """For each row of an event log, and its actor's sprite."""
        for i in range(len(sprites)):
            row = i * core.EVENT_WIDTH
            if self.is_hidden(rows[row + core.EVENT_SLOT], rows[row + core.EVENT_SERIAL], sprites[i]):
                values[i] = 0

    def follow_ids(self) -> None:
        """After a restore, an actor may have another slot. His row goes with him."""
        table, now = self.table.arrays, self.actors.arrays["serial"]
        count = min(self.used, len(now))
        changed = np.flatnonzero(table["serial"][:count] != now[:count])
        ids, sources, targets = np.intersect1d(table["serial"][changed], now[changed], return_indices=True)
        sources, targets = changed[sources[ids != 0]], changed[targets[ids != 0]]
        rows = np.append(sources, np.setdiff1d(targets, sources))
        places = np.append(targets, np.setdiff1d(sources, targets))
        for column in table.values():
            column[places] = column[rows]
        shown = places[table["sprite_serial"][places] != 0]
        alive = self.sprites.table.arrays["serial"][table["sprite"][shown]] == table["sprite_serial"][shown]
        self.by_sprite.arrays["actor_slot"][table["sprite"][shown[alive]]] = shown[alive]

    def remove_all(self) -> None:
        """The next update makes them anew."""
        for slot in range(self.used):
            if self.has_sprite(slot):
                self.playback.remove(self.sprite[slot])
            self.serial[slot] = self.sprite_serial[slot] = 0
        self.resolver.forget_looks()
        self.clip_cache.clear()
        self.colors.clear()

    def renumber(self) -> None:
        """After a restore has given the world a new compiler."""
        kinds, names = self.resolver.renumber()
        for column, numbers in (("kind", kinds), ("action", names), ("team", names)):
            values = self.table.arrays[column]
            values[:] = np.where(values < 0, values, np.take([*numbers, view.LOST], values, mode="clip"))
        self.clip_cache.clear()
        self.colors.clear()

    def reload_clips(self) -> None:
        """After a hot reload, resolve every action's clip again."""
        self.clip_cache.clear()
        for slot in range(self.used):
            if self.has_sprite(slot):
                self.play_action(slot, view.FRESH)

    def replace_sprite(self, slot: int) -> None:
        """Replace the sprite of a slot that holds a new actor, or none."""
        if self.has_sprite(slot):
            self.hidden[slot] = self.serial[slot] if self.sprites.flags[self.sprite[slot]] & art.HIDDEN else 0
            self.detach_actors(self.sprite[slot])
            self.playback.remove(self.sprite[slot])
        self.sprite_serial[slot] = 0
        if self.actors.serial[slot] != 0:
            self.look[slot] = self.resolver.look(self.actors.kind[slot], self.actors.serial[slot])
        self.serial[slot], self.kind[slot] = self.actors.serial[slot], self.actors.kind[slot]
        if self.serial[slot] == 0 or self.look[slot] == core.NONE:
            return
        self.sprites.reserve(1)
        sprite = self.sprites.claim()
        self.sprite[slot], self.raised[slot] = sprite, 0
        self.off_x[slot] = self.off_y[slot] = 0.0
        if self.resolver.has_layers:
            self.sprites.layer[sprite] = self.resolver.layer(self.resolver.kind_names[self.kind[slot]])
        if sprite >= len(self.actor_slot):
            self.by_sprite.reserve(len(self.sprites.serial))
            self.bind()
        self.actor_slot[sprite] = slot
        self.sprite_serial[slot] = self.sprites.serial[sprite]
        self.team[slot] = self.action[slot] = core.NONE
        node, _ = self.clip_for(self.look[slot], core.NONE)
        self.sprites.node[sprite] = node
        self.sprites.step[sprite] = self.sprites.timelines.node_first[node]

    def sync_team_color(self, slot: int) -> None:
        team = self.team[slot] = self.actors.team[slot]
        if team not in self.colors:
            self.colors[team] = self.resolver.team_color(team)
        self.sprites.team_color[self.sprite[slot]] = self.colors[team]

    def clip_for(self, look: int, action: int) -> tuple[int, int]:
        key: int = look << 32 | (action + 1)
        if key not in self.clip_cache:
            self.clip_cache[key] = self.resolver.resolve(look, action)
        node, timing = self.clip_cache[key]
        return node, timing

    def play_action(self, slot: int, why: int) -> None:
        """Start the actor's action. If it began earlier, a loop gets a random phase and all else is fast-forwarded."""
        actors = self.actors
        sprites = self.sprites
        sprite = self.sprite[slot]
        node, timing = self.clip_for(self.look[slot], actors.action[slot])
        before = self.action[slot]
        self.starts[slot] = actors.action_starts[slot]
        self.action[slot] = actors.action[slot]
        self.timing[slot] = timing
        self.late[slot] = 0
        state = actors.state[slot]
        timed = 0 < actors.states.most[state] == actors.states.least[state]
        if node == core.NONE:
            self.playback.stop(sprite, self.playback.now)
            sprites.flags[sprite] |= art.ABSENT
            return
        in_time = timed or timing & (view.FINITE | view.STRETCHED) != 0
        if before == sim.NOTHING:
            sprites.flags[sprite] &= ~art.ABSENT
        elif (why == view.JUMPED or why == view.LATE) and before == actors.action[slot] and not in_time:
            return
        elif (
            why != view.FRESH
            and before != actors.action[slot]
            and node == sprites.node[sprite]
            and timing == view.LOOPING
            and not timed
            and sprites.timelines.node_pick[node] == core.NONE
        ):
            return  # two actions share a loop, which goes on
        rate = actors.kinds.rate[actors.kind[slot]]
        over: float = 0.0
        if timing & view.STRETCHED:
            over = actors.rolled(slot, actors.states.least[state], actors.states.most[state]) / rate
        fresh = why == view.FRESH or why == view.JUMPED
        late = why == view.LATE and actors.age(slot) <= sim.LONGEST_ROLLBACK * rate
        if (fresh or late) and in_time and actors.age(slot) > 1 and not actors.flags[slot] & sim.PINNED:
            unheard = late and (before != actors.action[slot] or sprites.flags[sprite] & art.ENDED != 0)
            self.playback.resume(
                sprite, node, over, min(actors.age(slot) / rate, view.LONGEST_RESUME), not unheard
            )
        else:
            self.playback.play(sprite, node, over, fresh and not in_time)


@nogil
def place_some(sync: SpriteSync, first: int, end: int, thread: int) -> None:
    actors = sync.actors
    rate = core.NONE
    lag: float = 0.0
    for slot in range(first, end):
        changed: bool = sync.has_changed(slot)
        sync.changed[slot] = changed
        if not changed and sync.has_sprite(slot):
            if actors.kinds.rate[actors.kind[slot]] != rate:
                rate = actors.kinds.rate[actors.kind[slot]]
                lag = sync.substeps_behind(rate)
            sync.place(slot, lag)
