"""The kernel that keeps a sprite on each actor. It only ever reads the world."""

from __future__ import annotations

from tickfolk.art import constants as art
from tickfolk.art.playback import Playback
from tickfolk.core import constants as core
from tickfolk.core.columns import Table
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
        self.heights = heights
        self.playback = playback
        self.sprites = playback.sprites
        self.resolver = resolver
        self.ware_point = resolver.ware_point
        self.deck_layers = resolver.deck_layers
        self.tick_rate = tick_rate
        self.clip_cache: dict[int, tuple[int, int]] = {}
        self.colors: dict[int, int] = {}
        self.actor_slots: dict[int, int] = {}  # the actor's slot for a sprite's slot
        self.table = Table()
        self.used = 0
        self.bind()

    def bind(self) -> None:
        self.serial = self.table.ints("serial", "q")
        self.sprite = self.table.ints("sprite", "i")
        self.sprite_serial = self.table.ints("sprite_serial", "i")  # 0 for an actor with no sprite
        self.kind = self.table.ints("kind", "i")
        self.look = self.table.ints("look", "i")
        self.action = self.table.ints("action", "i")
        self.starts = self.table.ints("starts", "i")
        self.timing = self.table.ints("timing", "i")
        self.team = self.table.ints("team", "i")
        self.raised = self.table.ints("raised", "i")  # by so many layers, to show above a deck

    def update(self, tick: int, between: float, turn: int) -> None:
        """Interpolate every sprite `between` of the way through the last tick, with `turn` added to its heading."""
        actors = self.actors
        sprites = self.sprites
        if self.table.reserve(actors.used):
            self.bind()
        self.used = max(self.used, actors.used)
        rate = core.NONE
        lag = 0.0
        for slot in range(self.used):
            fresh = self.serial[slot] != actors.serial[slot]
            if fresh:
                self.replace_sprite(slot)
            if not self.has_sprite(slot):
                continue
            sprite = self.sprite[slot]
            if actors.kinds.rate[actors.kind[slot]] != rate:
                rate = actors.kinds.rate[actors.kind[slot]]
                lag = self.substeps_behind(tick, between, rate)
            sprites.x[sprite] = (actors.x[slot] - actors.moved_x[slot] * lag) / core.ONE
            sprites.y[sprite] = (actors.y[slot] - actors.moved_y[slot] * lag) / core.ONE
            sprites.z[sprite] = actors.z[slot] / core.ONE
            if self.heights is not None:
                floor = self.heights.beneath(actors.x[slot], actors.y[slot], actors.z[slot])
                sprites.floor[sprite] = floor / core.ONE
                if self.deck_layers:
                    self.sync_deck(slot)
            sprites.heading[sprite] = (actors.heading[slot] + turn) % core.TURN
            if self.team[slot] != actors.team[slot]:
                self.sync_team_color(slot)
            if fresh or self.starts[slot] != actors.action_starts[slot]:
                self.play_action(slot, fresh)
            if self.timing[slot] & view.STAGED and actors.stage[slot] != core.NONE:
                self.playback.set_stage(sprite, actors.stage[slot])
            if actors.orders[slot] == sim.CARRIED or sprites.parent[sprite] != core.NONE:
                self.sync_attachment(slot)

    def sync_deck(self, slot: int) -> None:
        actors, sprite = self.actors, self.sprite[slot]
        assert self.heights is not None
        raised = self.deck_layers * self.heights.over_deck(actors.x[slot], actors.y[slot], actors.z[slot])
        self.sprites.layer[sprite] = min(
            self.sprites.layer[sprite] + raised - self.raised[slot], art.MAX_LAYER
        )
        self.raised[slot] = raised

    def sync_attachment(self, slot: int) -> None:
        """A ware is attached to its bearer's point "ware" while it is carried, if the frame has that point."""
        sprites = self.sprites
        sprite = self.sprite[slot]
        parent = core.NONE
        bearer = (
            self.actors.living(self.actors.bearer[slot])
            if self.actors.orders[slot] == sim.CARRIED
            else core.NONE
        )
        if bearer != core.NONE and self.has_sprite(bearer):
            parent = self.sprite[bearer]
            if sprites.timelines.point(sprites.pose(parent), self.ware_point) == core.NONE:
                parent = core.NONE
        if parent != core.NONE:
            sprites.z[sprite] = 0.0
            if parent != sprites.parent[sprite]:
                sprites.attach(sprite, parent, self.ware_point)
        elif sprites.point[sprite] == self.ware_point:
            sprites.detach(sprite)

    def detach_actors(self, sprite: int) -> None:
        """Detach the actors attached to a sprite, so that they are not removed with it."""
        child = self.sprites.child[sprite]
        while child != core.NONE:
            following = self.sprites.sibling[child]
            if self.actor_of(child, self.sprites.serial[child]) != core.NONE:
                self.sprites.detach(child)
            child = following

    def substeps_behind(self, tick: int, between: float, rate: int) -> float:
        """How many of its last moves an actor is shown behind, so that it keeps an even pace.

        A kind whose substeps fall unevenly on the ticks trails by as much as a substep can be late.
        """
        common = self.tick_rate
        rest = rate
        while rest:
            common, rest = rest, common % rest
        waiting = self.tick_rate - common - tick * rate % self.tick_rate
        return (waiting + (1.0 - between) * rate) / self.tick_rate

    def has_sprite(self, slot: int) -> bool:
        """False too if the game has removed the sprite."""
        return (
            self.sprite_serial[slot] != 0
            and self.sprites.serial[self.sprite[slot]] == self.sprite_serial[slot]
        )

    def actor_of(self, sprite: int, serial: int) -> int:
        """The slot of the actor that a sprite shows, or NONE."""
        slot = self.actor_slots.get(sprite, core.NONE)
        return slot if slot != core.NONE and self.sprite_serial[slot] == serial else core.NONE

    def remove_all(self) -> None:
        for slot in range(self.used):
            if self.has_sprite(slot):
                self.playback.remove(self.sprite[slot])

    def reload_clips(self) -> None:
        """After a hot reload, resolve every action's clip again."""
        self.clip_cache.clear()
        for slot in range(self.used):
            if self.has_sprite(slot):
                self.play_action(slot, True)

    def replace_sprite(self, slot: int) -> None:
        """Replace the sprite of a slot that holds a new actor, or none."""
        if self.has_sprite(slot):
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
        if self.resolver.has_layers:
            self.sprites.layer[sprite] = self.resolver.layer(self.actors.kind[slot])
        self.actor_slots[sprite] = slot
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
        key = look << 32 | (action + 1)
        if key not in self.clip_cache:
            self.clip_cache[key] = self.resolver.resolve(look, action)
        node, timing = self.clip_cache[key]
        return node, timing

    def play_action(self, slot: int, fresh: bool) -> None:
        """Start the actor's action. On a new sprite, a loop gets a random phase and all else is fast-forwarded."""
        actors = self.actors
        sprites = self.sprites
        sprite = self.sprite[slot]
        node, timing = self.clip_for(self.look[slot], actors.action[slot])
        before = self.action[slot]
        self.starts[slot] = actors.action_starts[slot]
        self.action[slot] = actors.action[slot]
        self.timing[slot] = timing
        state = actors.state[slot]
        timed = 0 < actors.states.most[state] == actors.states.least[state]
        if node == core.NONE:
            self.playback.stop(sprite, self.playback.now)
            sprites.flags[sprite] |= art.ABSENT
            return
        if before == sim.NOTHING:
            sprites.flags[sprite] &= ~art.ABSENT
        elif (
            not fresh
            and before != actors.action[slot]
            and node == sprites.node[sprite]
            and timing == view.LOOPING
            and not timed
            and sprites.timelines.node_pick[node] == core.NONE
        ):
            return  # two actions share a loop, which goes on
        rate = actors.kinds.rate[actors.kind[slot]]
        over = 0.0
        if timing & view.STRETCHED:
            over = actors.rolled(slot, actors.states.least[state], actors.states.most[state]) / rate
        in_time = timed or timing & (view.FINITE | view.STRETCHED) != 0
        if fresh and in_time and actors.age(slot) > 1 and not actors.flags[slot] & sim.PINNED:
            self.playback.resume(sprite, node, over, min(actors.age(slot) / rate, view.LONGEST_RESUME))
        else:
            self.playback.play(sprite, node, over, fresh and not in_time)
