"""The columns of a world's actors, and the few ways in which any kernel may change who they are."""

from __future__ import annotations

from tickfolk.core import angles, dice, fixed
from tickfolk.core import constants as core
from tickfolk.core.columns import Table
from tickfolk.core.eventlog import EventLog
from tickfolk.sim import constants as sim
from tickfolk.sim.rules import Rules


class Actors:
    """A row for each actor. Slots below `used` have been handed out; free ones are chained by `target`.

    Spawning may replace the columns, so a kernel never keeps one in a local across a call that can spawn.
    """

    def __init__(self, rules: Rules, seed: int) -> None:
        self.rules = rules
        self.seed = seed
        self.table = Table()
        self.log = EventLog()
        self.used = 0
        self.count = 0
        self.made = 0
        self.free = core.NONE
        self.epoch = 0  # not state: it only tells groups and views to look again
        self.bind()

    def bind(self) -> None:
        ints = self.table.ints
        self.serial = ints("serial", "q")  # the actor's id; 0 in a free slot
        self.kind = ints("kind", "i")
        self.flags = ints("flags", "i")
        self.team = ints("team", "i")
        self.health = ints("health", "q")
        self.dice = ints("dice", "i")

        self.x = ints("x", "q")
        self.y = ints("y", "q")
        self.z = ints("z", "q")
        self.heading = ints("heading", "i")
        self.tilt = ints("tilt", "i")
        self.want_x = ints("want_x", "q")  # the move asked for in this beat
        self.want_y = ints("want_y", "q")
        self.moved_x = ints("moved_x", "q")  # the move made in the last beat
        self.moved_y = ints("moved_y", "q")
        self.home_x = ints("home_x", "q")
        self.home_y = ints("home_y", "q")
        self.home_heading = ints("home_heading", "i")

        self.state = ints("state", "i")
        self.age = ints("age", "i")  # beats in the state
        self.luck = ints("luck", "i")  # drawn on entering it: where in each range of time it falls
        self.action = ints("action", "i")
        self.starts = ints("starts", "i")  # how often an action has begun
        self.stage = ints("stage", "i")
        self.signals = ints("signals", "i")
        self.orders = ints("orders", "i")

        self.phase = ints("phase", "i")  # these two are the move's own, and 0 on entering a state
        self.timer = ints("timer", "i")
        self.goal_x = ints("goal_x", "q")
        self.goal_y = ints("goal_y", "q")
        self.way_x = ints("way_x", "q")  # the next corner on the way to the goal
        self.way_y = ints("way_y", "q")
        self.replan = ints("replan", "i")  # beats until it looks for that corner again
        self.path = ints("path", "i")
        self.path_step = ints("path_step", "i")

        self.target = ints("target", "i")
        self.target_serial = ints("target_serial", "q")
        self.seen_x = ints("seen_x", "q")
        self.seen_y = ints("seen_y", "q")
        self.unseen = ints("unseen", "i")  # beats since it saw the target
        self.owner = ints("owner", "i")
        self.owner_serial = ints("owner_serial", "q")
        self.reload = ints("reload", "i")
        self.yielding = ints("yielding", "i")  # beats left of giving way

        self.input_x = ints("input_x", "i")
        self.input_y = ints("input_y", "i")
        self.input_forward = ints("input_forward", "i")
        self.input_turn = ints("input_turn", "i")
        self.input_tilt = ints("input_tilt", "i")
        self.input_aim = ints("input_aim", "i")
        self.buttons = ints("buttons", "i")

    def reserve(self, more: int) -> None:
        if self.table.reserve(max(self.used, self.count + more)):
            self.bind()

    def recount(self, rules: Rules, seed: int, used: int, count: int, made: int, free: int) -> None:
        """Take on what a snapshot held beside the columns."""
        self.rules = rules
        self.seed = seed
        self.used, self.count, self.made, self.free = used, count, made, free
        self.epoch += 1

    def spawn(self, kind: int, x: int, y: int, z: int, heading: int, team: int) -> int:
        """A new actor in its kind's first state, or NONE in a full world."""
        if self.count >= sim.MAX_ACTORS:
            return core.NONE
        slot = self.free
        if slot == core.NONE:
            if self.used == len(self.serial):
                self.reserve(1)
            slot = self.used
            self.used += 1
        else:
            self.free = self.target[slot]
        self.count += 1
        self.made += 1
        self.serial[slot] = self.made
        self.kind[slot] = kind
        self.team[slot] = self.rules.kind_team[kind] if team == core.NONE else team
        self.health[slot] = self.rules.kind_health[kind]
        self.dice[slot] = dice.stream(self.seed, self.made) & core.LOW_31
        self.x[slot] = self.home_x[slot] = x
        self.y[slot] = self.home_y[slot] = y
        self.z[slot] = z
        self.heading[slot] = self.home_heading[slot] = heading
        self.target[slot] = self.owner[slot] = self.path[slot] = core.NONE
        self.target_serial[slot] = self.owner_serial[slot] = self.moved_x[slot] = self.moved_y[slot] = 0
        self.flags[slot] = self.tilt[slot] = self.starts[slot] = self.signals[slot] = self.path_step[slot] = 0
        self.reload[slot] = self.yielding[slot] = self.buttons[slot] = self.input_tilt[slot] = 0
        self.input_x[slot] = self.input_y[slot] = self.input_forward[slot] = self.input_turn[slot] = 0
        self.enter(slot, self.rules.kind_start[kind])
        return slot

    def spawn_many(
        self,
        slots: memoryview[int],
        kind: int,
        xs: memoryview[int],
        ys: memoryview[int],
        headings: memoryview[int],
        team: int,
    ) -> None:
        self.reserve(len(slots))
        for i in range(len(slots)):
            slots[i] = self.spawn(kind, xs[i], ys[i], 0, headings[i], team)

    def remove(self, slot: int) -> None:
        """Free a slot. Within a tick only the rules do this, after all the moves have run."""
        if self.serial[slot] == 0:
            return
        self.serial[slot] = 0
        self.target[slot] = self.free
        self.free = slot
        self.count -= 1
        self.epoch += 1

    def enter(self, slot: int, state: int) -> None:
        """Begin a state afresh, which ends any orders."""
        rules = self.rules
        self.state[slot] = state
        self.age[slot] = self.unseen[slot] = 0
        self.want_x[slot] = self.want_y[slot] = 0
        self.luck[slot] = self.draw(slot, core.ONE)
        self.order(slot, sim.FREE)
        self.flags[slot] &= ~sim.PINNED
        going = self.moved_x[slot] != 0 or self.moved_y[slot] != 0
        if rules.state_action[state] != core.NONE or self.starts[slot] == 0:
            self.begin_action(slot, rules.state_action[state] if going else rules.state_still_action[state])
        if rules.state_event[state] != core.NONE:
            self.emit(slot, rules.state_event[state], core.NONE, 0)
        if rules.state_spawn[state] != core.NONE:
            self.offspring(slot, rules.state_spawn[state], self.x[slot], self.y[slot], self.z[slot])

    def offspring(self, slot: int, kind: int, x: int, y: int, z: int) -> int:
        """Spawn a shot or an effect. It has the maker's heading and team, and answers to the maker's owner."""
        team = self.team[slot] if self.rules.kind_team[kind] == core.NONE else core.NONE
        child = self.spawn(kind, x, y, z, self.heading[slot], team)
        if child != core.NONE:
            owner = self.culprit(slot)
            self.owner[child] = owner
            self.owner_serial[child] = self.serial[owner]
        return child

    def culprit(self, slot: int) -> int:
        """Who answers for what an actor does: for a shot or an effect, its owner while that exists."""
        owner = self.owner[slot] if self.rules.state_passable[self.state[slot]] else core.NONE
        return owner if owner != core.NONE and self.serial[owner] == self.owner_serial[slot] else slot

    def order(self, slot: int, orders: int) -> None:
        """Give or end orders. Either way the state's move will start over."""
        self.orders[slot] = orders
        self.phase[slot] = self.timer[slot] = self.replan[slot] = 0
        self.flags[slot] &= ~(sim.NO_ROUTE | sim.BLOCKED | sim.DIRECT)

    def begin_action(self, slot: int, action: int) -> None:
        self.action[slot] = action
        self.starts[slot] = (self.starts[slot] + 1) & (core.LOW_31 >> 1)
        self.stage[slot] = core.NONE if self.rules.state_stage_every[self.state[slot]] == core.NONE else 0

    def hurt(self, slot: int, amount: int, attacker: int) -> None:
        """Take health. A death is noted here, and carried out by `die` once no move is running."""
        if amount <= 0 or not self.living(slot):
            return
        self.health[slot] = max(self.health[slot] - amount, 0)
        self.flags[slot] |= sim.HIT
        self.emit(slot, sim.HIT_EVENT, attacker, amount)
        if self.health[slot] == 0:
            self.flags[slot] |= sim.DYING | sim.DEAD
            self.emit(slot, sim.DIE_EVENT, attacker, 0)
        elif attacker != core.NONE and attacker != slot and self.living_target(slot) == core.NONE:
            self.aim_at(slot, attacker)

    def die(self, slot: int) -> None:
        self.flags[slot] &= ~sim.DYING
        death = self.rules.kind_death[self.kind[slot]]
        if death == core.NONE:
            self.remove(slot)
        else:
            self.enter(slot, death)

    def living(self, slot: int) -> bool:
        return self.serial[slot] != 0 and not self.flags[slot] & sim.DEAD

    def tangible(self, slot: int) -> bool:
        """Whether it can be touched, hit or bumped into."""
        return (
            self.living(slot) and not self.rules.state_passable[self.state[slot]] and not self.yielding[slot]
        )

    def radius(self, slot: int) -> int:
        return self.rules.kind_radius[self.kind[slot]]

    def speed(self, slot: int) -> int:
        """How far it may go in a beat."""
        return self.rules.state_speed[self.state[slot]]

    def setting(self, slot: int, place: int) -> int:
        """A setting of the move of its state; see `language.place`."""
        return self.rules.setting[self.rules.state_settings[self.state[slot]] + place]

    def draw(self, slot: int, bound: int) -> int:
        """The actor's next random number, from 0 up to `bound`."""
        state = dice.advance(self.dice[slot]) & core.LOW_31
        self.dice[slot] = state
        return dice.below(state, bound)

    def draw_time(self, slot: int, place: int) -> int:
        """Beats, drawn from a setting that is a range of time."""
        least = self.setting(slot, place)
        return least + self.draw(slot, self.setting(slot, place + 1) - least + 1)

    def lucky_time(self, slot: int, least: int, most: int) -> int:
        """Where in a range of time this stay in the state falls."""
        return least + ((most - least + 1) * self.luck[slot] >> core.SHIFT)

    def aim_at(self, slot: int, target: int) -> None:
        self.target[slot] = target
        self.target_serial[slot] = self.serial[target]

    def living_target(self, slot: int) -> int:
        target = self.target[slot]
        if target == core.NONE or self.serial[target] != self.target_serial[slot] or not self.living(target):
            return core.NONE
        return target

    def distance(self, slot: int, other: int) -> int:
        return fixed.length(self.x[other] - self.x[slot], self.y[other] - self.y[slot])

    def gap(self, slot: int, other: int) -> int:
        """The room between two square bodies; negative where they overlap."""
        apart = max(abs(self.x[other] - self.x[slot]), abs(self.y[other] - self.y[slot]))
        return apart - self.radius(slot) - self.radius(other)

    def turn_to(self, slot: int, heading: int) -> int:
        """Turn as far as the kind can in a beat. Returns the turn still to make."""
        most = self.rules.kind_turn[self.kind[slot]]
        if most >= core.HALF_TURN:
            self.heading[slot] = heading
            return 0
        needed = angles.between(self.heading[slot], heading)
        made = fixed.clamp(needed, -most, most)
        self.heading[slot] = (self.heading[slot] + made) % core.TURN
        return abs(needed - made)

    def approach(self, slot: int, x: int, y: int) -> bool:
        """Ask to move straight at a point, never past it. True if this beat's move would reach it."""
        dx = x - self.x[slot]
        dy = y - self.y[slot]
        distance = fixed.length(dx, dy)
        speed = self.speed(slot)
        if distance != 0:
            self.turn_to(slot, angles.heading_of(dx, dy))
        if distance > speed:
            dx = fixed.scale(dx, speed, distance)
            dy = fixed.scale(dy, speed, distance)
        self.want_x[slot] = dx
        self.want_y[slot] = dy
        return distance <= speed

    def lose_route(self, slot: int) -> None:
        if not self.flags[slot] & sim.NO_ROUTE:
            self.emit(slot, sim.NO_ROUTE_EVENT, core.NONE, 0)
        self.flags[slot] |= sim.NO_ROUTE

    def emit(self, slot: int, name: int, other: int, value: int) -> None:
        row = self.log.push(name, slot, self.serial[slot], self.x[slot], self.y[slot], self.z[slot])
        self.log.rows[row + core.EVENT_SOURCE] = self.kind[slot]
        self.log.rows[row + core.EVENT_VALUE] = value
        if other != core.NONE:
            self.log.rows[row + core.EVENT_OTHER_SLOT] = other
            self.log.rows[row + core.EVENT_OTHER_SERIAL] = self.serial[other]
