"""Writes out an MNG's LOOP chunks."""

from __future__ import annotations

from tickfolk.core.limits import MAX_FRAMES
from tickfolk.formats.mng.chunks import ENDLESS, Chunk

_MAX_CHUNKS = 4 * MAX_FRAMES


def unrolled(chunks: list[Chunk]) -> tuple[list[Chunk], bool]:
    """The chunks in playing order, and whether they repeat for ever.

    An endless loop is read only where it holds every image, as then it is the same as an endless TERM.
    """
    played: list[Chunk] = []
    loops: list[tuple[Chunk, int]] = []  # with where its body starts in `played`
    endless: Chunk | None = None
    for chunk in chunks:
        if chunk.name == "LOOP":
            if len(chunk.data) < 5:
                raise chunk.refusal("is too short. Export the file again.")
            loops.append((chunk, len(played)))
        elif chunk.name == "ENDL":
            if not loops or loops[-1][0].data[:1] != chunk.data:
                raise chunk.refusal("closes no LOOP of its level. Export the file again.")
            loop, start = loops.pop()
            count = int.from_bytes(loop.data[1:5])
            if count >= ENDLESS:
                if _has_image(played[:start]) or not _has_image(played[start:]):
                    raise _partly_endless(loop)
                endless = loop
            elif start + (len(played) - start) * count > _MAX_CHUNKS:
                raise loop.refusal(f"repeats {count:,} times, which is too long. Use a smaller count.")
            else:
                played[start:] = played[start:] * count
        elif endless is not None and chunk.name == "IHDR":
            raise _partly_endless(endless)
        else:
            played.append(chunk)
    if loops:
        raise loops[-1][0].refusal("is never closed by an ENDL. Export the file again.")
    return played, endless is not None


def _has_image(chunks: list[Chunk]) -> bool:
    return any(chunk.name == "IHDR" for chunk in chunks)


def _partly_endless(loop: Chunk) -> Exception:
    return loop.refusal("is an endless loop round part of the animation. Give it a count, or loop the whole.")
