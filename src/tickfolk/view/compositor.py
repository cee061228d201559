"""The software compositor: draws a draw list straight into 32-bit pixels.

It first makes a *job* of each item, from the front to the back, with the rows in which it shows. In a crowd, rows that
are wholly behind opaque pixels are left out (occlusion culling). Then bands of rows are drawn apart, from the back.
"""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from tickfolk.art import sprites
from tickfolk.core import constants as core
from tickfolk.core import pool
from tickfolk.core.columns import Narrow, Narrows, Reals, Table, Unsigned, Unsigneds, Wides, aligned
from tickfolk.core.kernels import nogil
from tickfolk.view import canvas
from tickfolk.view import constants as view
from tickfolk.view.canvas import Canvas
from tickfolk.view.drawlist import DrawList

_NOWHERE = Canvas(np.zeros(1, np.uint32).data, 0, 0, 0, 0, 0)


class Page:
    """Room for packed pictures. It never grows, so nothing is copied in play. Each leads to the one made before it."""

    def __init__(self, size: int, older: Page | None) -> None:
        self.words: Unsigneds = aligned(size, "I")
        self.older: Page = older  # type: ignore[assignment]
        self.number: int = 0 if older is None else older.number + 1


class Compositor:
    """Picture 2p is the shadow of pose p, and 2p + 1 its body. `pack` is called for one that is not yet packed.

    `packing` says what the parts of a picture are. Their columns hold places in its page.
    """

    def __init__(self, items: DrawList, pack: Callable[[Compositor, int], None]) -> None:
        self.items = items
        self.pack: object = pack
        self.canvas: Canvas = _NOWHERE
        self.newest = Page(1, None)
        self.pictures: Table = Table()
        self.jobs: Table = Table()
        self.spans: Table = Table()
        self.screen: Table = Table()
        self.count = self.band_rows = 0
        self.bind()

    def bind(self) -> None:
        self.stride: Wides = self.pictures.ints("stride", "q")  # 0 until it is packed; padded to whole chunks
        self.width: Wides = self.pictures.ints("width", "q")
        self.height: Wides = self.pictures.ints("height", "q")
        self.left: Reals = self.pictures.floats("left", "d")  # from the hotspot
        self.top: Reals = self.pictures.floats("top", "d")
        self.page: Wides = self.pictures.ints("page", "q")
        self.plain: Wides = self.pictures.ints("plain", "q")
        # On to the next plane; 0 if it has no team's share.
        self.plane: Wides = self.pictures.ints("plane", "q")
        self.index: Wides = self.pictures.ints("index", "q")  # its runs if it is wide, and else its rows
        self.chunks: Wides = self.pictures.ints("chunks", "q")
        self.spots: Wides = self.pictures.ints("spots", "q")
        self.shape: Wides = self.pictures.ints("shape", "q")
        self.is_hard: Wides = self.pictures.ints("is_hard", "q")  # each pixel is opaque or clear
        self.job_row: Narrows = self.jobs.ints("row", "i")  # of the draw list
        self.job_picture: Narrows = self.jobs.ints("picture", "i")
        self.job_left: Narrows = self.jobs.ints("left", "i")
        self.job_right: Narrows = self.jobs.ints("right", "i")
        self.job_top: Narrows = self.jobs.ints("top", "i")
        self.job_first: Narrows = self.jobs.ints("first", "i")  # of the screen's rows to draw
        self.job_end: Narrows = self.jobs.ints("end", "i")
        self.job_way: Narrows = self.jobs.ints("way", "i")
        self.span_first: Narrows = self.spans.ints("first", "i")
        self.span_end: Narrows = self.spans.ints("end", "i")
        self.covered: Unsigneds = self.screen.ints("covered", "I")  # slabs of the screen, with a margin

    def draw(self, onto: Canvas, first: int, end: int) -> None:
        """Draw the items with keys from `first` up to `end`."""
        if not 0 <= first <= end <= self.items.count:
            raise ValueError("the draw list has no such items")
        if end - first > len(self.job_row):
            self.jobs.reserve(2 * (end - first))
            self.bind()
            self.spans.reserve((len(self.job_row) >> view.SPAN_BITS) + 1)
            self.bind()
        rows = onto.bottom - onto.top
        wide = onto.right - onto.left
        self.slab_words = rows + view.CHUNK if (end - first) * view.CROWDED > rows * wide else 0
        words = self.slab_words * ((wide + 2 * view.WIDEST_IN_CHUNKS) // view.SLAB + 2)
        if self.screen.reserve(words):
            self.bind()
        self.screen.arrays["covered"][:words] = 0
        self.canvas = onto
        try:
            self.first, self.count = first, end - first
            pool.share(measure_some, self, self.count, view.PIECE_ITEMS)
            job = self.trim(self.count - 1)
            while job >= 0:
                self.pack(self, self.job_picture[job])  # type: ignore[operator]
                self.measure(job)
                job = self.trim(job)
            self.sum_up()
            self.most_fetched = (
                min(rows * onto.pitch // (view.LINE * self.count + 1) + 3, view.MOST_FETCHED) * view.LINE
            )
            self.band_rows = view.BAND_ROWS * (1 + self.count // view.ITEMS_FOR_A_BAND)
            piece = max(rows // view.BANDS, rows * view.PIECE_PIXELS // (self.area + 1), 1)
            pool.share(draw_bands, self, rows, piece)
        finally:
            self.canvas = _NOWHERE  # the owner of the pixels may keep them locked until then

    @nogil
    def measure(self, job: int) -> None:
        items, onto = self.items, self.canvas
        row = items.keys[self.first + job] & view.ROW_MASK
        picture = 2 * items.pose[row] + (items.keys[self.first + job] >> view.BODY_SHIFT & 1)
        self.job_row[job], self.job_picture[job] = row, picture
        if picture >= len(self.stride) or self.stride[picture] == 0:
            self.job_way[job] = view.UNPACKED
            return
        y: float = items.y[row] if picture & 1 else items.shadow_y[row]
        if not items.style[row] & view.SCALED:
            left = nearest(items.x[row] + self.left[picture])
            top = nearest(y + self.top[picture])
            right, bottom = left + self.width[picture], top + self.height[picture]
            self.job_way[job] = self.way_of(row, picture, left, right)
        else:
            left, top, right, bottom = self.box(row, picture, nearest(items.x[row]), nearest(y))
            self.job_way[job] = view.TRANSFORMED
        self.job_left[job], self.job_right[job], self.job_top[job] = left, min(right, onto.right), top
        self.job_first[job] = max(top, onto.top)
        self.job_end[job] = min(bottom, onto.bottom) if max(left, onto.left) < self.job_right[job] else 0

    @nogil
    def way_of(self, row: int, picture: int, left: int, right: int) -> int:
        """For one that is neither scaled nor turned. A chunk may reach beyond the picture's right."""
        items, onto = self.items, self.canvas
        if self.stride[picture] > view.WIDEST_IN_CHUNKS:
            return view.IN_RUNS
        if not self.is_hard[picture] or items.style[row] & view.INKED:
            return view.BLENDED
        if items.style[row] & view.TEAMED and self.plane[picture]:
            return view.BLENDED
        return view.STAMPED if left >= onto.left and right + view.CHUNK <= onto.right else view.BLENDED

    @nogil
    def trim(self, last: int) -> int:
        """From that job to the back. Returns the first whose picture is not packed, or else NONE."""
        for job in range(last, -1, -1):
            if self.job_way[job] == view.UNPACKED:
                return job
            if (
                self.slab_words
                and self.job_way[job] <= view.BLENDED
                and self.job_first[job] < self.job_end[job]
            ):
                self.hide(self.newest, job)
        return core.NONE

    @nogil
    def hide(self, page: Page, job: int) -> None:
        """Cut a job to the rows in which it shows past those before it. It then covers those behind."""
        picture = self.job_picture[job]
        if page.number != self.page[picture]:
            self.hide(page.older, job)
            return
        first = self.job_first[job]
        x = self.job_left[job] - self.canvas.left + view.WIDEST_IN_CHUNKS
        to = (x >> view.SLAB_BITS) * self.slab_words + first - self.canvas.top
        shown, length = self.shape[picture] + first - self.job_top[job], self.height[picture] + view.CHUNK
        count = (self.job_end[job] - first + view.CHUNK - 1) & -view.CHUNK
        is_opaque = self.job_way[job] == view.STAMPED or self.items.tint[self.job_row[job]] >= view.ALPHA
        end = before = 0
        for _ in range((self.width[picture] + view.SLAB - 1) >> view.SLAB_BITS):
            found: int = canvas.cover(
                self.covered,
                to,
                to + self.slab_words,
                x & (view.SLAB - 1),
                page.words,
                shown,
                length * is_opaque,
                count,
            )
            end, before = max(end, found >> view.SPOT_SHIFT), max(before, found & view.SPOT_MASK)
            to, shown = to + self.slab_words, shown + 2 * length
        self.job_first[job] = first + view.SPOT_MASK - before
        self.job_end[job] = min(first + end, self.job_end[job])

    @nogil
    def sum_up(self) -> None:
        """The rows of each span of jobs, and roughly how many pixels all of them draw."""
        self.area = 0
        for span in range(((self.count - 1) >> view.SPAN_BITS) + 1):
            first: Narrow = view.ENDLESS
            end: Narrow = 0
            area = 0
            for job in range(span << view.SPAN_BITS, min(span + 1 << view.SPAN_BITS, self.count)):
                first, end = min(first, self.job_first[job]), max(end, self.job_end[job])
                wide = self.job_right[job] - max(self.job_left[job], self.canvas.left)
                area += wide * max(self.job_end[job] - self.job_first[job], 0)
            self.span_first[span], self.span_end[span] = first, end
            self.area += area

    @nogil
    def box(self, row: int, picture: int, x: float, y: float) -> tuple[int, int, int, int]:
        """Left, top, right and bottom round a picture that is scaled or turned."""
        scale_x: float = self.items.scale_x[row]
        scale_y: float = self.items.scale_y[row]
        if scale_x == 0 or scale_y == 0:
            return 0, 0, 0, 0
        cos: float = sprites.cosine(self.items.rotation[row])
        sin: float = sprites.sine(self.items.rotation[row])
        half_x: float = self.width[picture] * 0.5
        half_y: float = self.height[picture] * 0.5
        middle_x: float = (self.left[picture] + half_x) * scale_x
        middle_y: float = (self.top[picture] + half_y) * scale_y
        x += middle_x * cos - middle_y * sin
        y += middle_x * sin + middle_y * cos
        reach_x: float = abs(half_x * scale_x * cos) + abs(half_y * scale_y * sin) + 0.5
        reach_y: float = abs(half_x * scale_x * sin) + abs(half_y * scale_y * cos) + 0.5
        return nearest(x - reach_x), nearest(y - reach_y), nearest(x + reach_x), nearest(y + reach_y)

    @nogil
    def draw_band(self, top: int, bottom: int) -> None:
        """Each layer's shadows and bodies sweep down the band. The rows just below them are fetched meanwhile."""
        fetched = 0
        for span in range(((self.count - 1) >> view.SPAN_BITS) + 1):
            if self.span_first[span] >= bottom or self.span_end[span] <= top:
                continue
            for job in range(span << view.SPAN_BITS, min(span + 1 << view.SPAN_BITS, self.count)):
                first, end = max(self.job_first[job], top), min(self.job_end[job], bottom)
                if first < end:
                    fetched = self.fetch(fetched, first, min(end + view.ROWS_AHEAD, bottom))
                    self.draw_job(self.newest, job, first, end)

    @nogil
    def fetch(self, fetched: int, first: int, end: int) -> int:
        """Go on from that pixel toward the row `end`, or from `first` in a new sweep. Returns how far it got."""
        onto = self.canvas
        if fetched < first * onto.pitch or fetched > (end + view.BAND_ROWS) * onto.pitch:
            fetched = first * onto.pitch
        count = min((end - 1) * onto.pitch + onto.right - fetched, self.most_fetched)
        if count <= 0:
            return fetched
        canvas.fetch(onto.pixels, fetched, count)
        return fetched + count

    @nogil
    def draw_job(self, page: Page, job: int, top: int, bottom: int) -> None:
        """In those rows of the screen."""
        if page.number != self.page[self.job_picture[job]]:
            self.draw_job(page.older, job, top, bottom)
        elif self.job_way[job] == view.STAMPED:
            to, at, spots, count = self.chunks_of(page, job, top, bottom)
            canvas.stamp(self.canvas.pixels, to, self.canvas.pitch, page.words, at, spots, count)
        else:
            self.draw_inked(page, job, top, bottom)

    @nogil
    def chunks_of(self, page: Page, job: int, top: int, bottom: int) -> tuple[int, int, int, int]:
        """As `canvas.stamp` takes them."""
        picture = self.job_picture[job]
        rows = self.index[picture] - self.job_top[job]
        first = page.words[rows + top]
        to = self.job_top[job] * self.canvas.pitch + self.job_left[job]
        at = self.chunks[picture] + first * view.CHUNK
        return to, at, self.spots[picture] + first, page.words[rows + bottom] - first

    @nogil
    def draw_inked(self, page: Page, job: int, top: int, bottom: int) -> None:
        items, onto = self.items, self.canvas
        row, picture, x = self.job_row[job], self.job_picture[job], self.job_left[job]
        shades = self.plane[picture] if items.team_color[row] else 0
        team: Unsigned = items.team_color[row] & (view.WHITE >> 8)
        flash: Unsigned = items.flash[row] if picture & 1 else 0
        if flash:
            flash = canvas.times(flash | view.ALPHA, flash >> 24)
        if self.job_way[job] == view.BLENDED:
            to, at, spots, count = self.chunks_of(page, job, top, bottom)
            at, left, right, tint = at + shades, onto.left - x, onto.right - x, items.tint[row]
            canvas.blend(
                onto.pixels,
                to,
                onto.pitch,
                page.words,
                at,
                spots,
                count,
                left,
                right,
                team,
                shades,
                tint,
                flash,
            )
        elif self.job_way[job] == view.IN_RUNS:
            u, du = max(onto.left - x, 0) << view.TEXEL_SHIFT, 1 << view.TEXEL_SHIFT
            for y in range(top, bottom):
                self.in_runs(page, job, y, y - self.job_top[job], u, du, team, shades, flash)
        else:
            self.transformed(page, job, top, bottom, team, shades, flash)

    @nogil
    def in_runs(
        self,
        page: Page,
        job: int,
        y: int,
        line: int,
        u: int,
        du: int,
        team: Unsigned,
        shades: int,
        flash: Unsigned,
    ) -> None:
        """The screen's row `y` runs rightward along a wide picture's row `line`, and is at `u` where the job begins."""
        onto = self.canvas
        picture = self.job_picture[job]
        chunks = self.stride[picture] // view.CHUNK
        at = self.plain[picture] + shades + line * self.stride[picture]
        tint: Unsigned = self.items.tint[self.job_row[job]]
        before = canvas.wait(u, du, self.stride[picture])
        x, end = max(self.job_left[job], onto.left) + before, self.job_right[job]
        u += before * du if x < end else 0
        while x < end and u >> view.TEXEL_SHIFT < self.stride[picture]:
            run = page.words[self.index[picture] + line * chunks + (u >> view.TEXEL_SHIFT) // view.CHUNK]
            sort, to = run & view.SORT_MASK, y * onto.pitch + x
            count = min(
                (((run >> view.SORT_BITS) * view.CHUNK << view.TEXEL_SHIFT) - u - 1) // du + 1, end - x
            )
            if sort == view.OPAQUE and tint == view.WHITE and not (shades or flash):
                canvas.copy(onto.pixels, to, count, page.words, at, u, du)
            elif sort != view.EMPTY:
                canvas.sample(
                    onto.pixels, to, count, page.words, at, 0, u, 0, du, 0, team, shades, tint, flash
                )
            x += count
            u += count * du

    @nogil
    def transformed(
        self, page: Page, job: int, top: int, bottom: int, team: Unsigned, shades: int, flash: Unsigned
    ) -> None:
        """Each pixel takes the picture's pixel under its centre."""
        items, onto = self.items, self.canvas
        row = self.job_row[job]
        picture = self.job_picture[job]
        at, stride, height = self.plain[picture] + shades, self.stride[picture], self.height[picture]
        cos: float = sprites.cosine(items.rotation[row])
        sin: float = sprites.sine(items.rotation[row])
        du = texels(cos / items.scale_x[row])
        dv = texels(-sin / items.scale_y[row])
        left = max(self.job_left[job], onto.left)
        wide = self.job_right[job] - left
        dx: float = left + 0.5 - nearest(items.x[row])
        middle: float = nearest(items.y[row] if picture & 1 else items.shadow_y[row]) - 0.5
        tint: Unsigned = items.tint[row]
        u = first = end = 0
        for y in range(top, bottom):
            if y == top or sin != 0:
                u = texels((dx * cos + (y - middle) * sin) / items.scale_x[row] - self.left[picture])
                u += view.TEXEL_NUDGE
                first, end = canvas.wait(u, du, stride), canvas.leave(u, du, stride, wide)
            v = texels(((y - middle) * cos - dx * sin) / items.scale_y[row] - self.top[picture])
            v += view.TEXEL_NUDGE
            start, stop = max(first, canvas.wait(v, dv, height)), min(end, canvas.leave(v, dv, height, wide))
            if start >= stop:
                continue
            if dv == 0 and du > 0 and stride > view.WIDEST_IN_CHUNKS:
                self.in_runs(page, job, y, v >> view.TEXEL_SHIFT, u, du, team, shades, flash)
                continue
            to, count, u0, v0 = y * onto.pitch + left + start, stop - start, u + start * du, v + start * dv
            canvas.sample(
                onto.pixels, to, count, page.words, at, stride, u0, v0, du, dv, team, shades, tint, flash
            )


@nogil
def measure_some(compositor: Compositor, first: int, end: int, thread: int) -> None:
    for job in range(first, end):
        compositor.measure(job)


@nogil
def draw_bands(compositor: Compositor, first: int, end: int, thread: int) -> None:
    """A few large pictures go band by band, so that the target stays in the cache from one to the next."""
    while first < end:
        stop = min(first + compositor.band_rows, end)
        compositor.draw_band(compositor.canvas.top + first, compositor.canvas.top + stop)
        first = stop


@nogil
def nearest(value: float) -> int:
    """Made positive, it is rounded down by a mere cast."""
    whole: int = int(min(max(value, -1e9), 1e9) + (view.ENDLESS + 0.5))
    return whole - view.ENDLESS


@nogil
def texels(value: float) -> int:
    """With TEXEL_SHIFT fraction bits. The limit keeps its product with the width of a screen within 64 bits."""
    value = min(max(value, -1e6), 1e6) * (1 << view.TEXEL_SHIFT) + 0.5
    whole: int = int(value)
    return whole - (value < whole)
