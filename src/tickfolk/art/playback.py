"""The kernel that moves sprites through their timelines.

Each sprite holds the deadline of its step, so an advance compares one number for most of them. The next
deadline is counted from the last and not from the present, so no time is lost however the advances fall.
"""

from __future__ import annotations

from array import array

from tickfolk.art import constants as art
from tickfolk.art.chooser import Chooser
from tickfolk.art.sprites import Sprites
from tickfolk.core import constants as core
from tickfolk.core.eventlog import EventLog


class Playback:
    """The clock and event log of one Animator. Times are flicks."""

    def __init__(self, sprites: Sprites) -> None:
        self.sprites = sprites
        self.timelines = sprites.timelines
        self.chooser = Chooser(sprites)
        self.log = EventLog()
        self.now = 0
        self.spare = 0.0
        self.quiet = False
        self.overdue = False  # a step of no length has begun since the last advance
        self.due = memoryview(array("i", [0]) * art.SCAN)

    def advance(self, seconds: float) -> None:
        exact = seconds * art.SECOND + self.spare
        flicks = int(exact + 0.5)
        self.spare = exact - flicks
        if flicks == 0 and not self.overdue:
            return
        self.now += flicks
        now = self.now
        used = self.sprites.used
        deadline = self.sprites.deadline
        due = self.due
        first = 0
        while first < used:
            # Which sprites are due is as good as random, so they are gathered without a branch.
            count = 0
            for slot in range(first, min(first + art.SCAN, used)):
                due[count] = slot
                count += deadline[slot] <= now
            self.step_on(count)
            first += art.SCAN
        self.overdue = False

    def step_on(self, count: int) -> None:
        """Bring the gathered sprites up to date. Most take one plain step, which is done on the spot."""
        sprites = self.sprites
        timelines = self.timelines
        for i in range(count):
            slot = self.due[i]
            step = timelines.step_next[sprites.step[slot]]
            length = timelines.step_length[step]
            deadline = sprites.deadline[slot] + length
            budget = sprites.budget[slot]
            if (
                length > budget
                or deadline <= self.now
                or timelines.step_busy[step]
                or sprites.speed[slot] * sprites.stretch[slot] != 1.0
            ):
                self.catch_up(slot)
                continue
            sprites.step[slot] = step
            sprites.deadline[slot] = deadline
            if budget < art.HOLD:
                sprites.budget[slot] = budget - length

    def catch_up(self, slot: int) -> None:
        sprites = self.sprites
        while sprites.deadline[slot] <= self.now:
            time = sprites.deadline[slot]
            if sprites.budget[slot] == 0:
                self.finish(slot, time)
            else:
                time = self.skip_rings(slot, time)
                self.show(slot, self.timelines.step_next[sprites.step[slot]], time)
                self.schedule(slot, time)

    def skip_rings(self, slot: int, time: int) -> int:
        """Pass over whole rounds of a clip in which nothing happens. Returns the time after them."""
        sprites = self.sprites
        node = sprites.node[slot]
        ring = self.timelines.node_ring[node]
        if self.now - time < ring or not self.timelines.node_silent[node] or self.rate(slot) != 1.0:
            return time
        skipped = min(self.now - time, sprites.budget[slot] - 1) // ring * ring
        if sprites.budget[slot] < art.HOLD:
            sprites.budget[slot] -= skipped
        return time + skipped

    def finish(self, slot: int, time: int) -> None:
        """The node's time is up: pick a successor, or stop on the last step."""
        timelines = self.timelines
        if timelines.node_pick[self.sprites.node[slot]] == core.NONE:
            self.stop(slot, time)
            self.emit(slot, art.END_EVENT, time)
            return
        choice = self.chooser.choose(slot)
        self.leave(slot, timelines.choice_keep[choice], time)
        self.enter(slot, timelines.choice_node[choice], timelines.choice_keep[choice], time)
        self.schedule(slot, time)

    def stop(self, slot: int, time: int) -> None:
        sprites = self.sprites
        if not sprites.flags[slot] & art.ENDED:
            self.leave(slot, 0, time)
        sprites.flags[slot] = (sprites.flags[slot] & ~art.STAGED) | art.ENDED
        sprites.deadline[slot] = art.FROZEN

    def leave(self, slot: int, keep: int, time: int) -> None:
        """Close the open spans, then stop the sounds of all but the first `keep` scopes, the innermost first."""
        timelines = self.timelines
        node = self.sprites.node[slot]
        self.emit_spans(slot, timelines.step_spans[self.sprites.step[slot]], True, time)
        for level in range(timelines.node_depth[node] - 1, keep - 1, -1):
            name = timelines.scope_stop[timelines.node_scopes[node] + level]
            if name != core.NONE:
                self.emit(slot, name, time)

    def begin(self, slot: int, node: int, time: int) -> None:
        self.chooser.forget(slot)
        self.sprites.flags[slot] &= ~art.ENDED
        self.enter(slot, node, 0, time)

    def enter(self, slot: int, node: int, keep: int, time: int) -> None:
        sprites = self.sprites
        sprites.node[slot] = node
        sprites.budget[slot] = self.chooser.allow(slot, keep)
        sprites.step[slot] = self.timelines.node_first[node]
        self.open(slot, keep, time)
        self.emit_marks(slot, time)

    def open(self, slot: int, keep: int, time: int) -> None:
        """Start the sounds of all but the first `keep` scopes, then open the spans of the step that shows."""
        timelines = self.timelines
        node = self.sprites.node[slot]
        for level in range(keep, timelines.node_depth[node]):
            name = timelines.scope_start[timelines.node_scopes[node] + level]
            if name != core.NONE:
                self.emit(slot, name, time)
        self.emit_spans(slot, timelines.step_spans[self.sprites.step[slot]], False, time)

    def show(self, slot: int, step: int, time: int) -> None:
        """Go to a step of the same clip: spans close, then spans open, then its events come."""
        before = self.timelines.step_spans[self.sprites.step[slot]]
        after = self.timelines.step_spans[step]
        self.sprites.step[slot] = step
        if before != after:
            self.emit_spans(slot, before & ~after, True, time)
            self.emit_spans(slot, after & ~before, False, time)
        self.emit_marks(slot, time)

    def schedule(self, slot: int, time: int) -> None:
        """Set the deadline of the step that began at `time`."""
        sprites = self.sprites
        length = min(self.timelines.step_length[sprites.step[slot]], sprites.budget[slot])
        if sprites.budget[slot] < art.HOLD:
            sprites.budget[slot] -= length
        self.wait(slot, time, length)

    def wait(self, slot: int, time: int, length: int) -> None:
        """Set the deadline to `length` of the clip's own time after `time`."""
        rate = self.rate(slot)
        if rate == 0.0 or length >= art.HOLD:
            self.sprites.deadline[slot] = art.FROZEN + min(length, art.HOLD)
        elif rate == 1.0:
            self.sprites.deadline[slot] = time + length
            self.overdue = self.overdue or length == 0
        else:
            scaled = int(min(length / rate, 1.0 * art.HOLD))
            self.sprites.deadline[slot] = time + max(scaled, 1)

    def rate(self, slot: int) -> float:
        if self.sprites.flags[slot] & art.PAUSED:
            return 0.0
        return self.sprites.speed[slot] * self.sprites.stretch[slot]

    def play(self, slot: int, node: int, over: float, at_random: bool) -> None:
        """Start a node now. With `over` above 0, one playing of it takes that many seconds."""
        sprites = self.sprites
        self.stop(slot, self.now)
        self.quiet = self.quiet or at_random
        self.begin(slot, node, self.now)
        length = sprites.budget[slot] if sprites.budget[slot] < art.HOLD else self.timelines.node_ring[node]
        sprites.stretch[slot] = 1.0
        if over > 0 and length < art.HOLD:  # rounded up to 32 bits, so that it never ends late
            sprites.stretch[slot] = length / (over * art.SECOND) * (1.0 + 1.0 / (1 << 23))
        if at_random and length < art.HOLD:
            self.seek(slot, sprites.draw(slot, length))
        else:
            self.schedule(slot, self.now)
        if at_random:
            self.quiet = False
            self.open(slot, 0, self.now)

    def resume(self, slot: int, node: int, over: float, seconds: float, quiet: bool) -> None:
        """Start a node as if that had been done `seconds` ago; if `quiet`, without the events since."""
        sprites = self.sprites
        self.stop(slot, self.now)
        flicks = int(seconds * art.SECOND)
        self.now -= flicks
        self.quiet = quiet
        self.play(slot, node, over, False)
        self.now += flicks
        self.catch_up(slot)
        self.quiet = False
        if quiet and not sprites.flags[slot] & art.ENDED:
            self.open(slot, 0, self.now)

    def seek(self, slot: int, offset: int) -> None:
        """Move a sprite that has just begun to `offset` into its node, which is longer than that."""
        sprites = self.sprites
        timelines = self.timelines
        inside = offset % timelines.node_ring[sprites.node[slot]]
        step = sprites.step[slot]
        while inside >= timelines.step_length[step]:
            inside -= timelines.step_length[step]
            step = timelines.step_next[step]
        sprites.step[slot] = step
        left = timelines.step_length[step] - inside
        if sprites.budget[slot] < art.HOLD:
            left = min(left, sprites.budget[slot] - offset)
            sprites.budget[slot] -= offset + left
        self.wait(slot, self.now, left)

    def retime(self, slot: int, speed: float, paused: bool) -> None:
        """Change the speed or the pause, keeping the place within the step."""
        sprites = self.sprites
        left = sprites.deadline[slot] - art.FROZEN
        if left < 0:
            left = int((sprites.deadline[slot] - self.now) * self.rate(slot) + 0.5)
        sprites.speed[slot] = speed
        sprites.flags[slot] = (sprites.flags[slot] & ~art.PAUSED) | (art.PAUSED if paused else 0)
        if not sprites.flags[slot] & (art.ENDED | art.STAGED):
            self.wait(slot, self.now, max(left, 1))

    def set_stage(self, slot: int, stage: int) -> None:
        """Show step `stage` modulo the cycle. Going forward gives the events of up to one cycle passed."""
        sprites = self.sprites
        node = sprites.node[slot]
        if sprites.flags[slot] & art.ENDED:
            self.begin(slot, node, self.now)
        first = self.timelines.node_first[node]
        steps = self.timelines.node_steps[node]
        was = sprites.budget[slot] if sprites.flags[slot] & art.STAGED else sprites.step[slot] - first
        if stage != was:
            start = max(was + 1, stage - steps + 1) if stage > was else stage
            for passed in range(start, stage + 1):
                self.show(slot, first + passed % steps, self.now)
        sprites.flags[slot] |= art.STAGED
        sprites.budget[slot] = stage
        sprites.deadline[slot] = art.FROZEN

    def remove(self, slot: int) -> None:
        """Remove a sprite and all that are attached to it, closing their spans and stopping their sounds."""
        while self.sprites.child[slot] != core.NONE:
            self.remove(self.sprites.child[slot])
        self.stop(slot, self.now)
        self.sprites.release(slot)

    def emit_marks(self, slot: int, time: int) -> None:
        step = self.sprites.step[slot]
        first = self.timelines.step_marks[step]
        for mark in range(first, first + self.timelines.step_mark_count[step]):
            self.emit(slot, self.timelines.mark_name[mark], time)

    def emit_spans(self, slot: int, spans: int, closing: bool, time: int) -> None:
        mark = self.timelines.step_span_names[self.sprites.step[slot]] + closing
        while spans:
            if spans & 1:
                self.emit(slot, self.timelines.mark_name[mark], time)
            spans >>= 1
            mark += 2

    def emit(self, slot: int, name: int, time: int) -> None:
        if self.quiet:
            return
        sprites = self.sprites
        x, y, _, _, _ = sprites.placement(slot)
        fixed_x = int(x * core.ONE)
        fixed_y = int(y * core.ONE)
        row = self.log.push(name, slot, sprites.serial[slot], fixed_x, fixed_y, 0)
        self.log.rows[row + core.EVENT_SOURCE] = sprites.node[slot]
        self.log.rows[row + core.EVENT_VALUE] = time

    def plays(self, slot: int, node: int) -> bool:
        """Whether a sprite plays that node's clip, or is anywhere in the course of its program."""
        sprites = self.sprites
        program = self.timelines.node_program[node]
        if program == 0:
            return sprites.node[slot] == node
        if slot < len(sprites.asked) and sprites.asked[slot]:
            return (
                sprites.asked[slot] == program and self.timelines.node_pick[sprites.node[slot]] != core.NONE
            )
        return self.timelines.node_program[sprites.node[slot]] == program

    def ask(self, slot: int, node: int, over: float, at_random: bool, restart: bool) -> None:
        """Play a node for the game, unless it plays already."""
        if restart or not self.plays(slot, node):
            self.play(slot, node, over, at_random)
            self.sprites.note_asked(slot, self.timelines.node_program[node])

    def ask_many(
        self, slots: memoryview[int], node: int, over: float, at_random: bool, restart: bool
    ) -> None:
        for i in range(len(slots)):
            self.ask(slots[i], node, over, at_random, restart)
