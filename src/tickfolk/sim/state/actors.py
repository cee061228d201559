"""A world's actors, and the small things that any kernel asks of one."""

from __future__ import annotations

from tickfolk.core import angles, fixed, rng
from tickfolk.core import constants as core
from tickfolk.core.eventlog import EventLog
from tickfolk.core.kernels import nogil
from tickfolk.sim import constants as sim
from tickfolk.sim.state import stores
from tickfolk.sim.state.store import Store
from tickfolk.sim.state.tables import Tables
from tickfolk.space import constants as space


class Actors(stores.ActorColumns):
    """A row, or *slot*, for each actor; and the sparse stores, in which only some have a row."""

    def __init__(self, seed: int) -> None:
        Store.__init__(self)
        self.tables = Tables()
        self.kinds: stores.Kinds = self.tables.kinds
        self.states: stores.States = self.tables.states
        self.route = stores.Route()
        self.way = stores.Way()
        self.way.repeat(sim.WAY_CORNERS)
        self.input = stores.Input()
        self.memory = stores.Memory()
        self.holds = stores.Holds()
        self.player = stores.Player()
        self.variables = stores.Variables()
        self.modifiers = stores.Modifiers()
        self.cooldowns = stores.Cooldowns()
        self.flight = stores.Flight()
        self.stance = stores.Stance()
        self.globals = stores.Globals()
        self.history = stores.History()
        self.paths = stores.Numbers()
        self.sparse: list[Store] = [
            self.route,
            self.way,
            self.input,
            self.memory,
            self.holds,
            self.player,
            self.variables,
        ]
        self.sparse += [
            self.modifiers,
            self.cooldowns,
            self.flight,
            self.stance,
            self.globals,
            self.history,
            self.paths,
        ]
        for store in self.sparse:
            store.claim()
        self.log = EventLog()
        self.seed = seed
        self.made = 0
        self.draws = 0  # from the world's own random stream
        self.one_stream = False  # for replays of rules 1, in which all actors drew from one cycle
        # Not state: they only tell handles and views to look again.
        self.epoch = self.resets = self.version = 0

    def add(self, kind: int, x: int, y: int, z: int, heading: int, team: int) -> int:
        """A new actor, who has yet to enter a state."""
        slot = self.claim()
        self.made += 1
        self.epoch += 1
        self.serial[slot] = self.made
        self.kind[slot] = kind
        self.team[slot] = self.kinds.team[kind] if team == core.NONE else team
        self.health[slot] = self.kinds.health[kind]
        self.x[slot] = self.home_x[slot] = x
        self.y[slot] = self.home_y[slot] = y
        self.z[slot] = z
        self.heading[slot] = self.home_heading[slot] = heading
        self.rng[slot] = rng.stream(self.seed, self.made) & core.LOW_31
        self.rng_stride[slot] = rng.stride(0 if self.one_stream else self.made)
        # By place and not by id, so that the order of spawning gives nobody an earlier turn.
        self.stagger[slot] = (self.made if self.one_stream else rng.mix(rng.mix(x) + y)) & (core.LOW_31 >> 1)
        self.equip(slot)
        return slot

    def equip(self, slot: int) -> None:
        """Give it the sparse rows that its kind and its orders write to."""
        kind = self.kind[slot]
        if self.route_row[slot] == 0 and (self.kinds.has_route[kind] or self.orders[slot] == sim.SENT):
            self.route_row[slot] = self.route.claim()
        if self.stance_row[slot] == 0 and (self.kinds.has_stance[kind] or self.walks_when_sent(slot)):
            self.stance_row[slot] = self.stance.claim()
        if self.memory_row[slot] == 0 and self.kinds.has_memory[kind]:
            self.memory_row[slot] = self.memory.claim()
        if self.holds_row[slot] == 0 and self.kinds.has_holds[kind]:
            self.holds_row[slot] = self.holds.claim()
        if self.player_row[slot] == 0 and self.kinds.drill[kind] != core.NONE:
            self.player_row[slot] = self.player.claim()
        if self.cooldowns_row[slot] == 0 and self.kinds.has_cooldowns[kind]:
            self.cooldowns_row[slot] = self.cooldowns.claim()

    def restart_player(self, slot: int) -> None:
        release_row(self.player, self.player_row[slot])
        self.player_row[slot] = 0
        self.equip(slot)

    def modify(self, slot: int) -> int:
        """Its row in `modifiers`, to write to."""
        if self.modifiers_row[slot] == 0:
            self.modifiers_row[slot] = self.modifiers.claim()
        return self.modifiers_row[slot]

    def track_flight(self, slot: int) -> int:
        """The same for `flight`."""
        if self.flight_row[slot] == 0:
            self.flight_row[slot] = self.flight.claim()
        return self.flight_row[slot]

    def remove(self, slot: int) -> None:
        release_row(self.route, self.route_row[slot])
        release_row(self.way, self.way_row[slot])
        release_row(self.input, self.input_row[slot])
        release_row(self.memory, self.memory_row[slot])
        release_row(self.holds, self.holds_row[slot])
        release_row(self.player, self.player_row[slot])
        release_row(self.variables, self.variables_row[slot])
        release_row(self.modifiers, self.modifiers_row[slot])
        release_row(self.cooldowns, self.cooldowns_row[slot])
        release_row(self.flight, self.flight_row[slot])
        release_row(self.stance, self.stance_row[slot])
        release_row(self.history, self.history_row[slot])
        self.serial[slot] = self.modifiers_row[slot] = 0
        self.flags[slot] &= ~sim.AT_REST
        self.release(slot)
        self.epoch += 1

    @nogil
    def reference(self, slot: int) -> int:
        return 0 if slot == core.NONE else self.serial[slot] << sim.SLOT_BITS | slot

    @nogil
    def slot_of(self, reference: int) -> int:
        """The slot of an actor who still exists, or NONE."""
        slot = reference & (sim.MAX_ACTORS - 1)
        return slot if reference != 0 and self.serial[slot] == reference >> sim.SLOT_BITS else core.NONE

    @nogil
    def living(self, reference: int) -> int:
        """The same for one who is also alive."""
        slot = self.slot_of(reference)
        return core.NONE if slot == core.NONE or self.flags[slot] & (sim.DEAD | sim.GONE) else slot

    def instigator(self, slot: int) -> int:
        """Who answers for what an actor does: for a shot or an effect, its owner while that exists."""
        was_fired = self.states.motor[self.kinds.start[self.kind[slot]]] == sim.SHOT
        owner = (
            self.slot_of(self.owner[slot])
            if was_fired or self.states.passable[self.state[slot]]
            else core.NONE
        )
        return slot if owner == core.NONE else owner

    @nogil
    def end_of_run(self, first: int, end: int) -> int:
        """Of neighbouring slots that have one state and the same orders. What those decide is then looked up once."""
        slot = first + 1
        while (
            slot < end and self.state[slot] == self.state[first] and self.orders[slot] == self.orders[first]
        ):
            slot += 1
        return slot

    @nogil
    def clock(self, slot: int) -> int:
        return self.kinds.clock[self.kind[slot]]

    @nogil
    def age(self, slot: int) -> int:
        """Substeps that it has finished in its state."""
        return self.kinds.clock[self.kind[slot]] - self.entered_at[slot]

    @nogil
    def rate(self, slot: int) -> int:
        return self.kinds.rate[self.kind[slot]]

    @nogil
    def replan_period(self, slot: int) -> int:
        return max(self.rate(slot) // sim.REPLANS_A_SECOND, 1)

    @nogil
    def radius(self, slot: int) -> int:
        return self.states.radius[self.state[slot]]

    @nogil
    def footing(self, slot: int) -> int:
        return self.states.footing[self.state[slot]] | space.BENEATH * (self.flags[slot] & sim.BENEATH != 0)

    @nogil
    def traits(self, slot: int) -> int:
        """Those by which the spatial index is searched."""
        traits = self.states.traits[self.state[slot]] | sim.STILL * (self.flags[slot] & sim.MOVING == 0)
        if self.orders[slot] >= sim.SEATED:
            traits &= ~(sim.LYING | sim.CAN_SIT | sim.BEARS)
        if self.yields_until[slot] and self.yields_until[slot] > self.clock(slot):
            traits &= ~(sim.SOLID | sim.TOUCHABLE | sim.KEEPS_APART)
        return 0 if self.flags[slot] & (sim.DEAD | sim.GONE) else traits

    def goal_tag(self, slot: int) -> int:
        """BENEATH if its goal is under a bridge, or else 0."""
        return space.BENEATH * (self.route.manner[self.route_row[slot]] & sim.GOAL_BENEATH != 0)

    @nogil
    def speed(self, slot: int) -> int:
        """For each substep."""
        row = self.modifiers_row[slot]
        if row == 0:
            return self.states.speed[self.state[slot]]
        speed = self.modifiers.own_speed[row]
        if speed == core.NONE:
            speed = self.states.speed[self.state[slot]]
        return fixed.times(speed, self.scale(slot, sim.SPEED_SCALE), sim.MAX_POSITION)

    @nogil
    def walks_when_sent(self, slot: int) -> bool:
        """Whether it hangs on a Terrain, and has been sent somewhere."""
        state = self.state[slot]
        return (
            self.orders[slot] == sim.SENT
            and self.states.motor[state] == sim.HANG
            and self.states.gravity[state] > 0
        )

    @nogil
    def motor(self, slot: int) -> int:
        return sim.PLATFORMER if self.walks_when_sent(slot) else self.states.motor[self.state[slot]]

    def velocity(self, slot: int) -> tuple[int, int]:
        """For each substep: the one that it keeps, or else its last move."""
        motor, flags = self.motor(slot), self.flags[slot]
        keeps = motor == sim.PLATFORMER or (motor >= sim.SHOT and flags & sim.ALOFT != 0)
        burrows = motor == sim.DIGGER and self.clock(slot) < self.route.phase_until[self.route_row[slot]]
        if keeps and not burrows and self.orders[slot] < sim.SEATED:
            return self.velocity_x[slot], self.velocity_y[slot]
        return self.moved_x[slot], self.moved_y[slot]

    @nogil
    def let_go(self, slot: int) -> None:
        """Of its ladder, its jump and its leap."""
        row = self.stance_row[slot]
        self.stance.climbing[row] = self.stance.jumped[row] = self.stance.leg[row] = 0
        self.stance.coyote_until[row] = 0

    @nogil
    def scale(self, slot: int, which: int) -> float:
        """One of SCALES: its own, times those of its statuses."""
        modifiers = self.modifiers
        row = self.modifiers_row[slot]
        if row == 0:
            return 1.0
        scale: float = modifiers.real[which * modifiers.capacity + row]
        for group in range(modifiers.groups):
            at = (modifiers.fixed + group * sim.STATUS_WIDTH) * modifiers.capacity + row
            if modifiers.wide[at + sim.STATUS_NAME * modifiers.capacity] == core.NONE:
                break
            scale = min(scale * modifiers.real[at + which * modifiers.capacity], float(sim.MAX_SCALE))
        return scale

    def find_status(self, slot: int, name: int) -> int:
        """The group that holds it, or else the first that is free. That may be one past the last."""
        modifiers = self.modifiers
        at = (modifiers.fixed + sim.STATUS_NAME) * modifiers.capacity + self.modifiers_row[slot]
        for group in range(modifiers.groups):
            held = modifiers.wide[at + group * sim.STATUS_WIDTH * modifiers.capacity]
            if held == name or held == core.NONE:
                return group
        return modifiers.groups

    def stacks(self, slot: int, name: int) -> int:
        group = self.find_status(slot, name)
        if group == self.modifiers.groups:
            return 0
        return self.modifiers.wide[self.modifiers.at(group, sim.STATUS_STACKS, self.modifiers_row[slot])]

    def max_health(self, slot: int) -> int:
        own = self.modifiers.max_health[self.modifiers_row[slot]]
        return self.kinds.health[self.kind[slot]] if own == core.NONE else own

    def after_cooldown(self, slot: int, substeps: int) -> int:
        """The moment at which a cooldown or a reload that starts now is over."""
        return self.clock(slot) + fixed.times(substeps, self.scale(slot, sim.COOLDOWN_SCALE), core.LOW_31)

    @nogil
    def is_among(self, slot: int, who: int, own_team: int) -> bool:
        """Whether a who, as one of that team says it, takes in this actor."""
        whos = self.tables.whos
        for row in range(who, whos.end[who]):  # noqa: SIM110  # a kernel has no generators
            if self.is_called(slot, whos.name[row], whos.takes[who], own_team):
                return True
        return False

    @nogil
    def is_called(self, slot: int, name: int, takes: int, own_team: int) -> bool:
        """A shot or an effect has its maker's team, but is found only by the name of its kind."""
        state = self.state[slot]
        effect = self.states.passable[state] != 0 and self.owner[slot] != 0
        team = core.NONE if effect else self.team[slot]
        side = 0 if team == core.NONE else sim.ALLIES if team == own_team else sim.ENEMIES
        if not effect and self.states.motor[state] != sim.SHOT and takes & (side | sim.EVERYBODY):
            return True
        if name == sim.ENEMY:
            return name == self.kinds.name[self.kind[slot]] and team == core.NONE
        return name == self.kinds.name[self.kind[slot]] or name == team

    def has_pierced(self, slot: int, other: int) -> bool:
        """Whether a shot has hit a body already, or came from it."""
        flight = self.flight
        row = self.flight_row[slot]
        if row == 0:
            return False
        reference = self.reference(other)
        for group in range(min(flight.pierced[row], flight.groups)):
            if flight.wide[(flight.fixed + group) * flight.capacity + row] == reference:
                return True
        return flight.maker[row] == reference

    @nogil
    def draw(self, slot: int, bound: int) -> int:
        """The actor's next random number, from 0 up to `bound`."""
        state = self.rng[slot]
        state = (state + self.rng_stride[slot]) & core.LOW_31
        self.rng[slot] = state
        return rng.below(state, bound)

    @nogil
    def draw_between(self, slot: int, least: int, most: int) -> int:
        return least + self.draw(slot, most - least + 1)

    def rolled(self, slot: int, least: int, most: int) -> int:
        """Where in a range of time this stay in the state falls."""
        return least + ((most - least + 1) * self.state_roll[slot] >> core.SHIFT)

    @nogil
    def distance(self, slot: int, other: int) -> int:
        return fixed.length(self.x[other] - self.x[slot], self.y[other] - self.y[slot])

    def bearing(self, slot: int, other: int) -> int:
        return angles.heading_of(self.x[other] - self.x[slot], self.y[other] - self.y[slot])

    @nogil
    def facing(self, slot: int) -> int:
        """In the side view: 1 if it faces right, or else -1."""
        return -1 if core.QUARTER_TURN < self.heading[slot] < core.TURN - core.QUARTER_TURN else 1

    @nogil
    def face(self, slot: int, way: int) -> None:
        self.heading[slot] = 0 if way > 0 else core.HALF_TURN

    def turn_to(self, slot: int, heading: int) -> int:
        """Turn as far as the kind can in a substep. Returns the turn still to make. A moving vehicle only steers."""
        if self.states.drives[self.state[slot]] and self.flags[slot] & sim.MOVING:
            return abs(angles.between(self.heading[slot], heading))
        return self.rotate(slot, heading)

    @nogil
    def rotate(self, slot: int, heading: int) -> int:
        most = self.kinds.turn[self.kind[slot]]
        if most >= core.HALF_TURN:
            self.heading[slot] = heading
            return 0
        needed = angles.between(self.heading[slot], heading)
        made = fixed.clamp(needed, -most, most)
        self.heading[slot] = (self.heading[slot] + made) % core.TURN
        return abs(needed - made)

    def order(self, slot: int, orders: int) -> None:
        """Give or end orders. Either way it leaves its bearer or its gunner, and its behaviour will start over."""
        if sim.SEATING <= self.phase[slot] <= sim.MANNED:
            self.emit(slot, sim.DISMOUNT_EVENT, self.slot_of(self.holds.rider[self.holds_row[slot]]), 0)
        self.orders[slot] = orders
        self.phase[slot] = sim.STARTING
        self.bearer[slot] = 0
        self.flags[slot] &= ~(sim.NO_ROUTE | sim.BLOCKED | sim.DIRECT | sim.AT_REST)
        self.stance.waits_until[self.stance_row[slot]] = 0
        row = self.route_row[slot]
        if row:
            self.route.replan_at[row] = self.route.waited[row] = self.route.detour_at[
                row
            ] = self.route.swerve[row] = 0
            self.route.manner[row] &= sim.ORDERED | sim.NEAREST | sim.PARKED
            self.get_going(slot)

    def begin_again(self, slot: int) -> bool:
        """In place of `order`, for one who is sent much as he was: he keeps his detour and his count of delay.

        False, and nothing is done, if he is stuck or has no route.
        """
        if self.flags[slot] & (sim.NO_ROUTE | sim.STUCK) or self.route_row[slot] == 0:
            return False
        self.phase[slot] = sim.STARTING
        self.flags[slot] &= ~sim.AT_REST
        if not self.route.manner[self.route_row[slot]] & sim.DETOURING:
            self.route.replan_at[self.route_row[slot]] = 0
        return True

    def get_going(self, slot: int) -> None:
        """It is held up no more."""
        self.reset_headway(slot)
        self.flags[slot] &= ~sim.STUCK

    @nogil
    def reset_headway(self, slot: int) -> bool:
        """The same but for its flags. Returns whether it is STUCK."""
        row = self.route_row[slot]
        self.route.held[row] = self.route.gained[row] = 0
        self.route.manner[row] &= ~sim.JAMMED
        return self.flags[slot] & sim.STUCK != 0

    @nogil
    def begin_action(self, slot: int, action: int) -> None:
        self.action[slot] = action
        self.flags[slot] &= ~sim.AT_REST
        self.action_starts[slot] = (self.action_starts[slot] + 1) & (core.LOW_31 >> 1)
        self.stage[slot] = core.NONE if self.states.stage_every[self.state[slot]] == core.NONE else 0

    def lose_route(self, slot: int) -> None:
        if not self.flags[slot] & sim.NO_ROUTE:
            self.emit(slot, sim.NO_ROUTE_EVENT, core.NONE, 0)
        self.flags[slot] |= sim.NO_ROUTE
        self.get_going(slot)

    def emit(self, slot: int, name: int, other: int, amount: int) -> int:
        """Returns where the event's row starts."""
        row = self.log.push(name, slot, self.serial[slot], self.x[slot], self.y[slot], self.z[slot])
        self.log.rows[row + core.EVENT_SOURCE] = self.kind[slot]
        self.log.rows[row + core.EVENT_VALUE] = amount
        self.log.rows[row + core.EVENT_REASON] = self.log.rows[row + core.EVENT_PIXEL] = core.NONE
        self.name_other(row, other)
        return row

    def name_other(self, row: int, other: int) -> None:
        self.log.rows[row + core.EVENT_OTHER] = self.reference(other)
        self.log.rows[row + core.EVENT_OTHER_SOURCE] = core.NONE if other == core.NONE else self.kind[other]

    def report(self, slot: int, name: int, reason: int, pixel: int) -> int:
        """Emit an event that has a reason."""
        row = self.emit(slot, name, core.NONE, 0)
        self.reason[slot] = self.log.rows[row + core.EVENT_REASON] = reason
        self.pixel[slot] = self.log.rows[row + core.EVENT_PIXEL] = pixel
        return row


def release_row(store: Store, row: int) -> None:
    if row != 0:
        store.release(row)
