"""What a move works with: the world's parts, and the actors whose turn it is, sorted by move."""

from __future__ import annotations

from array import array

from tickfolk.core import constants as core
from tickfolk.core.columns import Table
from tickfolk.sim import constants as sim
from tickfolk.sim.actors import Actors
from tickfolk.sim.routes import Routes
from tickfolk.sim.senses import Senses
from tickfolk.sim.terrain import constants as side
from tickfolk.sim.terrain.body import Body
from tickfolk.space.grid.heights import HeightField
from tickfolk.space.grid.walls import Walls
from tickfolk.space.navigation.waypoint_router import WaypointRouter
from tickfolk.space.navigation.waypoints import Waypoints


class Beat:
    """A kind with its own `tick_rate` has more or fewer beats than the world has ticks.

    `awake[:count]` are all who have this beat. `slots[starts[m]:starts[m + 1]]` are those in move m, and one
    more run, after the last move's, holds those under orders. Each run is in the order of slots.

    There are always both `walls` and a `body`: those of the space that the world is not in are empty.
    """

    def __init__(
        self,
        actors: Actors,
        walls: Walls,
        body: Body,
        waypoints: Waypoints | None,
        tick_rate: int,
        moves: int,
    ) -> None:
        self.actors = actors
        self.walls = walls
        self.relief = HeightField(walls.grid)
        self.body = body
        self.waypoints = waypoints
        self.senses = Senses(actors, walls, body)
        self.routes = Routes(actors, walls)
        self.linked: dict[int, WaypointRouter] = {}  # the waypoints as each size of body can use them
        self.tick = 0
        self.tick_rate = tick_rate
        self.moves = moves
        self.count = 0
        self.noticed = core.NONE  # whom the rule being tried has sensed
        self.starts = memoryview(array("i", [0]) * (moves + 2))
        self.table = Table()
        self.bind()

    def bind(self) -> None:
        self.awake = self.table.ints("awake", "i")
        self.slots = self.table.ints("slots", "i")
        self.verdict = self.table.ints("verdict", "i")
        self.cause = self.table.ints("cause", "i")  # by slot: the rule that gave its verdict

    def start_tick(self, tick: int, kinds: int) -> int:
        """Work out each kind's beats in a tick, and return the most that any has."""
        rules = self.actors.rules
        self.tick = tick
        most = 1
        for kind in range(kinds):
            rate = rules.kind_rate[kind]
            rules.kind_beats[kind] = (tick + 1) * rate // self.tick_rate - tick * rate // self.tick_rate
            most = max(most, rules.kind_beats[kind])
        return most

    def gather(self, beat: int) -> int:
        """Wake those who have this beat of the tick. Returns a bit for each run that is not empty."""
        actors = self.actors
        rules = actors.rules
        if 2 * actors.used > len(self.slots):
            self.table.reserve(2 * actors.used)
            self.bind()
        self.senses.forget()
        for move in range(self.moves + 2):
            self.starts[move] = 0
        serials, kinds, states, orders = actors.serial, actors.kind, actors.state, actors.orders
        want_x, want_y, beats, state_moves = actors.want_x, actors.want_y, rules.kind_beats, rules.state_move
        awake = self.awake
        count = 0
        usual = core.NONE
        alike = (
            True  # nobody is under orders, and all are in the usual move, so that there is nothing to sort
        )
        for slot in range(actors.used):
            if serials[slot] == 0 or beats[kinds[slot]] <= beat:
                continue
            want_x[slot] = want_y[slot] = 0
            if orders[slot] != sim.FREE or state_moves[states[slot]] != usual:
                usual = state_moves[states[slot]]
                if count != 0 or orders[slot] != sim.FREE:
                    alike = False
            awake[count] = slot
            count += 1
        self.count = count
        if alike and count != 0:
            self.slots[:count] = awake[:count]
            for move in range(usual + 1, self.moves + 2):
                self.starts[move] = count
            return 1 << usual
        return self.sort()

    def sort(self) -> int:
        actors = self.actors
        rules = actors.rules
        for i in range(self.count):
            slot = self.awake[i]
            if actors.orders[slot] != sim.FREE:
                self.starts[self.moves] += 1
            if self.runs_move(slot):
                self.starts[rules.state_move[actors.state[slot]]] += 1
        busy = total = 0
        for move in range(self.moves + 2):
            if self.starts[move]:
                busy |= 1 << move
            total += self.starts[move]
            self.starts[move] = total
        for i in range(self.count - 1, -1, -1):
            slot = self.awake[i]
            if actors.orders[slot] != sim.FREE:
                self.file(slot, self.moves)
            if self.runs_move(slot):
                self.file(slot, rules.state_move[actors.state[slot]])
        return busy

    def remove_sunk(self) -> None:
        """Take the drowned out of the world, and out of `awake`, so that no rule saves them."""
        if self.body.sunk == 0:
            return
        self.body.sunk = 0
        count = 0
        for i in range(self.count):
            if self.actors.flags[self.awake[i]] & side.SUNK:
                self.actors.remove(self.awake[i])
            else:
                self.awake[count] = self.awake[i]
                count += 1
        self.count = count

    def runs_move(self, slot: int) -> bool:
        orders = self.actors.orders[slot]
        if orders == sim.FREE:
            return True
        return orders != sim.SEATED and self.actors.rules.state_under_orders[self.actors.state[slot]] != 0

    def file(self, slot: int, run: int) -> None:
        self.starts[run] -= 1
        self.slots[self.starts[run]] = slot
