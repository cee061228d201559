"""The kernel that turns a picture's RGBA into what the compositor draws from.

A picture has a *plane* of pixels. If it has a team's share, two more follow: the same without that share, and the
share's shades. Rows are padded to whole chunks.

A wide picture is drawn in *runs* of chunks of one sort. Each chunk has a word: the sort, and above it the run's end.

A narrow one is drawn from a copy of only the chunks that show, which follows its pixels in each plane. Each begins at
the first pixel that the one before has left, and has a *spot*: its y above its x. The picture's *rows* say how many
chunks lie above each. Its *shape* has a bit for each pixel, in slabs: those that show, and then those that are opaque.
A slab has a word for each row, and a chunk of zeros after them.
"""

from __future__ import annotations

from tickfolk.core.columns import FixedUnsigneds, Unsigned, Unsigneds
from tickfolk.core.kernels import nogil
from tickfolk.view import canvas
from tickfolk.view import constants as view


@nogil
def premultiply(rgba: FixedUnsigneds, width: int, words: Unsigneds, at: int, stride: int) -> None:
    """`rgba` has a word for each pixel, with red in the lowest byte."""
    for row in range(len(rgba) // max(width, 1)):
        for column in range(width):
            words[at + row * stride + column] = rgba[row * width + column]
        canvas.premultiply(words, at + row * stride, width)


@nogil
def find_runs(words: Unsigneds, at: int, chunks: int, height: int, runs: int) -> None:
    for row in range(height):
        run = 0
        for chunk in range(chunks - 1, -1, -1):
            some: Unsigned = 0
            every: Unsigned = view.ALPHA
            for j in range(view.CHUNK):
                some |= words[at + (row * chunks + chunk) * view.CHUNK + j]
                every &= words[at + (row * chunks + chunk) * view.CHUNK + j]
            sort = view.OPAQUE if every == view.ALPHA else view.SOFT if some else view.EMPTY
            if run == 0 or run & view.SORT_MASK != sort:
                run = (chunk + 1) << view.SORT_BITS | sort
            words[runs + row * chunks + chunk] = run


@nogil
def find_spots(words: Unsigneds, at: int, stride: int, height: int, rows: int, spots: int) -> bool:
    """Returns whether each pixel is opaque or clear."""
    count = soft = 0
    for y in range(height):
        words[rows + y] = count
        covered = 0
        for x in range(stride):
            alpha = words[at + y * stride + x] >> 24
            soft |= (alpha + 1) & 254
            if alpha and x >= covered:
                words[spots + count] = y << view.SPOT_SHIFT | x
                count += 1
                covered = x + view.CHUNK
    words[rows + height] = count
    return soft == 0


@nogil
def copy_chunks(words: Unsigneds, at: int, stride: int, spots: int, count: int, chunks: int) -> None:
    for i in range(count):
        x = words[spots + i] & view.SPOT_MASK
        first = at + (words[spots + i] >> view.SPOT_SHIFT) * stride + x
        for j in range(min(stride - x, view.CHUNK)):
            words[chunks + i * view.CHUNK + j] = words[first + j]


@nogil
def find_shape(words: Unsigneds, at: int, stride: int, height: int, shape: int) -> None:
    for y in range(height):
        for x in range(stride):
            alpha = words[at + y * stride + x] >> 24
            shown = shape + x // view.SLAB * 2 * (height + view.CHUNK) + y
            bit: Unsigned = 1
            words[shown] |= bit << x % view.SLAB if alpha else 0
            words[shown + height + view.CHUNK] |= bit << x % view.SLAB if alpha == 255 else 0
