# cython: boundscheck=False
"""Local avoidance. Toward each other bodies are discs, and each is held up by those of its push level or above.

A body does not press on those ahead: it steps round one, and waits behind several. So no pressure builds in a
crowd, however large, and what little overlap comes about is pushed out. One who has a goal and is held up squeezes
past friends who stand or come the other way; see `behaviors.manners`.

Indices are entries of the spatial index and their slots, and places in a thread's lists, which are kept short.
"""

from __future__ import annotations

from tickfolk.core import constants as core
from tickfolk.core import fixed, pool
from tickfolk.core.columns import Narrows, aligned
from tickfolk.core.kernels import nogil
from tickfolk.sim import constants as sim
from tickfolk.sim.behaviors import manners
from tickfolk.sim.context import StepContext
from tickfolk.sim.motion import reactions, squeezing
from tickfolk.sim.motion.crowd import Crowd
from tickfolk.sim.senses import boxes
from tickfolk.sim.senses.index import SpatialIndex
from tickfolk.sim.senses.tree import Tree
from tickfolk.sim.state.actors import Actors

GRAZE = core.ONE >> 8  # more than rounding leaves of a move that was bent along a body
PILE = 64  # with so many bodies round it one is in a pile, and looks only at those beside it in the index
WIDEST = sim.LONGEST_STEP >> sim.COARSE  # of a leaf whose bodies the low bits of their positions tell apart
PIECE = 4  # branches


class LocalAvoidance:
    """Everyone reacts to where the others stand and how they last moved, so the order does not matter.

    Any thread may serve a *branch*, the node above a leaf. Those who must ask the walls are put off until after.
    """

    def __init__(self, ctx: StepContext) -> None:
        self.ctx = ctx
        self.actors: Actors = ctx.actors
        self.index: SpatialIndex = ctx.index
        self.tree: Tree = ctx.index.tree
        self.crowd = Crowd(ctx)
        # By leaf: a bit for each body that is put off, and RESTLESS_LEAF.
        self.outcomes: Narrows = aligned(0, "i")
        self.calm_at = core.NONE  # the version of the tree in which all stood, and none heeded another

    def run(self) -> None:
        ctx, tree = self.ctx, self.tree
        wanted = False
        for batch in range(ctx.batches):
            wanted |= ctx.states.traits[ctx.schedule.batch_state[batch]] & sim.KEEPS_APART != 0
        if not wanted:
            return
        self.index.want(sim.ANYONE, core.NONE, sim.KEEPS_APART)
        if self.calm_at == tree.version and self.all_stand():
            return
        self.crowd.read()
        branches = (tree.count + sim.FAN_OUT * sim.FAN_OUT - 1) // (sim.FAN_OUT * sim.FAN_OUT)
        if branches * sim.FAN_OUT > len(self.outcomes):
            self.make_room(2 * branches * sim.FAN_OUT)
        pool.share(serve_branches, self, branches, PIECE)
        restless = self.crowd.fastest
        for leaf in range(branches * sim.FAN_OUT):
            restless |= self.outcomes[leaf]
            for lane in range(sim.FAN_OUT if self.outcomes[leaf] & ~sim.RESTLESS_LEAF else 0):
                if self.outcomes[leaf] >> lane & 1:
                    self.serve_among_walls(leaf * sim.FAN_OUT + lane)
        self.crowd.write()
        for kind in range(ctx.kinds.used):
            restless |= not ctx.kinds.awake[kind]
        self.calm_at = core.NONE if restless else tree.version

    def make_room(self, leaves: int) -> None:
        self.outcomes = aligned(leaves, "i")

    def all_stand(self) -> bool:
        want_x, want_y = self.ctx.scratch.want_x, self.ctx.scratch.want_y
        going = 0
        for slot in range(self.actors.used):
            going |= want_x[slot] | want_y[slot]
        return going == 0

    @nogil
    def ahead(self, width: int) -> int:
        """How far those in a box look beyond it at most. Both are COARSE."""
        return min(self.crowd.fastest >> sim.COARSE, 2 * sim.MAX_RADIUS >> sim.COARSE, width + 1) + 2

    @nogil
    def serve_branch(self, branch: int, thread: int) -> None:
        """Its leaves share one search."""
        tree = self.tree
        at, first = thread * sim.THREAD_LISTS, branch * sim.FAN_OUT
        left = top = core.LOW_31
        right = bottom = -core.LOW_31
        for leaf in range(tree.size + first, tree.size + first + sim.FAN_OUT):
            left, right = min(left, tree.get(leaf, sim.LEFT)), max(right, tree.get(leaf, sim.RIGHT))
            top, bottom = min(top, tree.get(leaf, sim.TOP)), max(bottom, tree.get(leaf, sim.BOTTOM))
        branches, more = 0, self.ahead(right - left)
        if left <= right:
            left, top, right, bottom = left - more, top - more, right + more, bottom + more
            branches = self.index.collect(
                thread, 2, at + sim.BRANCH_LIST, sim.MOST_AROUND, left, top, right, bottom
            )
        for leaf in range(first, first + sim.FAN_OUT):
            wanted = tree.get(tree.size + leaf, sim.TRAITS) & sim.KEEPS_APART
            self.outcomes[leaf] = self.serve_leaf(leaf, thread, branches) if wanted else 0

    @nogil
    def serve_leaf(self, leaf: int, thread: int, branches: int) -> int:
        """So do its bodies. Returns its outcome."""
        tree, crowd = self.tree, self.crowd
        at, first, node = thread * sim.THREAD_LISTS, leaf * sim.FAN_OUT, tree.size + leaf
        lanes = widest = 0
        for lane in range(sim.FAN_OUT):
            apart = tree.get(first + lane, sim.TRAITS) & sim.KEEPS_APART != 0
            lanes |= (apart & (crowd.get(first + lane, sim.BODY_MODE) & sim.REACTS != 0)) << lane
            widest = max(widest, crowd.get(first + lane, sim.BODY_RADIUS) * apart)
        more = self.ahead(2 * widest >> sim.COARSE)
        left, right = tree.get(node, sim.LEFT) - more, tree.get(node, sim.RIGHT) + more
        top, bottom = tree.get(node, sim.TOP) - more, tree.get(node, sim.BOTTOM) + more
        leaves = sim.MOST_AROUND
        if tree.depth == 1:
            leaves, self.index.lists[at + sim.LEAF_LIST] = 1, tree.root
        elif branches < sim.MOST_AROUND:
            leaves = self.sift(at + sim.BRANCH_LIST, branches, at + sim.LEAF_LIST, left, top, right, bottom)
        if (
            leaves < sim.MOST_AROUND
            and max(right - left, bottom - top, crowd.farthest >> sim.COARSE) < WIDEST
        ):
            count = self.sift(at + sim.LEAF_LIST, leaves, at + sim.CLOSE_LIST, left, top, right, bottom)
            if count < PILE:
                lanes = reactions.react_at_once(
                    crowd.rows,
                    self.index.lists,
                    at + sim.CLOSE_LIST,
                    count,
                    first,
                    lanes,
                    crowd.fastest,
                    crowd.storey,
                )
        outcome = lanes & sim.RESTLESS_LEAF
        for lane in range(sim.FAN_OUT if lanes != outcome else 0):
            if lanes >> lane & 1:
                reaction = self.serve(first + lane, thread, leaves)
                outcome |= reaction & sim.RESTLESS_LEAF | (reaction & 1) << lane
        return outcome

    @nogil
    def sift(self, at: int, count: int, to: int, left: int, top: int, right: int, bottom: int) -> int:
        return (
            boxes.sift(
                self.tree.nodes,
                self.index.lists,
                at,
                at + count,
                to,
                left,
                top,
                right,
                bottom,
                sim.KEEPS_APART,
            )
            - to
        )

    @nogil
    def serve(self, entry: int, thread: int, leaves: int) -> int:
        """One body. Returns what `react` does."""
        tree, lists = self.tree, self.index.lists
        at, more = (
            thread * sim.THREAD_LISTS,
            self.ahead(2 * self.crowd.get(entry, sim.BODY_RADIUS) >> sim.COARSE),
        )
        close = at + sim.CLOSE_LIST
        left, right = tree.get(entry, sim.LEFT) - more, tree.get(entry, sim.RIGHT) + more
        top, bottom = tree.get(entry, sim.TOP) - more, tree.get(entry, sim.BOTTOM) + more
        if leaves < sim.MOST_AROUND:
            found = self.sift(at + sim.LEAF_LIST, leaves, close, left, top, right, bottom)
        else:
            found = self.index.collect(thread, 0, close, PILE, left, top, right, bottom)
        if found >= PILE:
            found = 0
            for other in range(max(entry - (PILE >> 1), 0), min(entry + (PILE >> 1), tree.count)):
                lists[close + found] = other
                found += tree.get(other, sim.TRAITS) & sim.KEEPS_APART != 0
        count = reactions.keep_close(self.crowd, entry, close, found)
        return reactions.react(self.crowd, entry, thread, count) if count else 0

    def serve_among_walls(self, entry: int) -> None:
        crowd, lists, slot = self.crowd, self.index.lists, self.tree.order.slot[entry]
        place = sim.IN_A_GAP if manners.is_in_a_gap(self.ctx, slot) else sim.IN_THE_OPEN
        crowd.put(entry, sim.BODY_MODE, crowd.get(entry, sim.BODY_MODE) | place)
        if not self.serve(entry, 0, sim.MOST_AROUND) & 1:
            return
        at = sim.UNDONE_LIST
        x, y, out_x, out_y, barriers = lists[at], lists[at + 1], lists[at + 2], lists[at + 3], lists[at + 6]
        if barriers == 0:
            x, y = squeezing.slip(self.ctx, slot, x, y, lists[at + 4], lists[at + 5])
        elif self.is_wedged(slot, x + out_x, y + out_y, barriers):
            x, y = -out_x, -out_y
        if out_x or out_y or x != crowd.get(entry, sim.BODY_MOVE_X) or y != crowd.get(entry, sim.BODY_MOVE_Y):
            reactions.jostle(crowd, entry, x + out_x, y + out_y)

    def is_wedged(self, slot: int, x: int, y: int, barriers: int) -> bool:
        """Whether a move, bent by bodies and walls in turn, would yet press into a barrier, and so shove it aside."""
        actors, radius = self.actors, self.actors.radius(slot)
        x, y = self.ctx.walls(slot).move_and_slide(actors.x[slot], actors.y[slot], x, y, radius)
        x, y = x - actors.x[slot], y - actors.y[slot]
        for i in range(barriers):
            other = self.tree.order.slot[self.index.lists[sim.BARRIER_LIST + i]]
            distance = max(actors.distance(slot, other), 1)
            toward_x = fixed.scale(actors.x[other] - actors.x[slot], core.ONE, distance)
            toward_y = fixed.scale(actors.y[other] - actors.y[slot], core.ONE, distance)
            closing = (x - actors.moved_x[other]) * toward_x + (y - actors.moved_y[other]) * toward_y
            gap = max(distance - radius - actors.radius(other), 0)
            if min(closing, x * toward_x + y * toward_y) >> core.SHIFT > gap + GRAZE:
                return True
        return False


@nogil
def serve_branches(avoidance: LocalAvoidance, first: int, end: int, thread: int) -> None:
    for branch in range(first, end):
        avoidance.serve_branch(branch, thread)
