"""Plays an MNG through once, and keeps each frame that it shows."""

from __future__ import annotations

import io
import struct
from collections.abc import Iterator

import numpy as np
from PIL import Image

from tickfolk.art.frame import Patch, Pixels
from tickfolk.core.errors import TickfolkError
from tickfolk.core.pictures import check_size, pixels_of
from tickfolk.formats.film import USUAL_MS, Film
from tickfolk.formats.mng.chunks import ENDLESS, PNG_SIGNATURE, SIGNATURE, Chunk, pack, unpack
from tickfolk.formats.mng.loops import unrolled

Box = tuple[int, int, int, int]  # left, right, top, bottom

_FEATURES = {
    "DHDR": "delta-PNG",
    "JHDR": "JNG",
    "MOVE": "moved objects",
    "SHOW": "stored objects",
    "MAGN": "magnification",
    "CLON": "cloned objects",
    "PAST": "pasted objects",
    "BASI": "basis objects",
    "CLIP": "clipped objects",
}
_WITHOUT_EFFECT = ("SAVE", "SEEK", "DISC")
_CURE = "Export it as plain frames, such as with `gm convert -dispose background`."
_WHOLE_SUBFRAMES = (2, 4)
_CLEARING = (3, 4)
_REPEAT = 3
_NEW_DEFAULT = 2


def decode(data: bytes) -> Film:
    """Refuses, by name and place, whatever is damaged or outside the subset."""
    if not data.startswith(SIGNATURE):
        raise TickfolkError("This is not an MNG, or its start is damaged. Export it again.")
    chunks = list(unpack(data))
    if not chunks or chunks[0].name != "MHDR" or len(chunks[0].data) < 12:
        raise TickfolkError("The MNG does not start with a whole MHDR chunk. Export it again.")
    player = _Player(*struct.unpack_from(">3I", chunks[0].data))
    played, endless = unrolled(list(_with_whole_images(chunks[1:])))
    for chunk in played:
        try:
            player.take(chunk)
        except (struct.error, IndexError, OSError, ValueError, SyntaxError, EOFError):
            raise chunk.refusal("is damaged or too short. Export the file again.") from None
    return player.film(endless)


def _with_whole_images(chunks: list[Chunk]) -> Iterator[Chunk]:
    """The chunks that matter. An image is one IHDR, whose data is a PNG file with any global palette put in."""
    shared = {"PLTE": b"", "tRNS": b""}
    image: list[Chunk] = []
    for chunk in chunks:
        if image or chunk.name == "IHDR":
            image.append(chunk)
            if chunk.name == "IEND":
                yield image[0]._replace(data=_png(image, shared))
                image = []
        elif chunk.name in shared:
            shared[chunk.name] = chunk.data
        elif chunk.name in ("FRAM", "DEFI", "BACK", "TERM", "LOOP", "ENDL"):
            yield chunk
        elif chunk.name[0].isupper() and chunk.name not in _WITHOUT_EFFECT:
            raise chunk.refusal(f"uses {_FEATURES.get(chunk.name, 'a feature')}, which is not read. {_CURE}")
    if image:
        raise image[0].refusal("starts an image that has no IEND. Export the file again.")


def _png(image: list[Chunk], shared: dict[str, bytes]) -> bytes:
    if image[0].data[11:12] not in (b"", b"\0"):
        raise image[0].refusal(f"uses intrapixel differencing, which is not read. {_CURE}")
    parts = [PNG_SIGNATURE]
    for chunk in image:
        if chunk.name == "PLTE" and not chunk.data:
            if not shared["PLTE"]:
                raise chunk.refusal("asks for a global palette, but there is none. Export the file again.")
            parts += [pack(name, data) for name, data in shared.items() if data]
        elif chunk.name[0].isupper() or chunk.name == "tRNS":
            parts.append(pack(chunk.name, chunk.data))
    return b"".join(parts)


class _Player:
    """The canvas, and the settings that chunks leave in force."""

    def __init__(self, width: int, height: int, ticks_a_second: int) -> None:
        if not width or not height:
            raise TickfolkError(f"The MNG's canvas is {width} by {height} pixels. Export it again.")
        check_size(width, height)
        self.size = (width, height)
        self.ticks_a_second = ticks_a_second
        self.background = (0, 0, 0, 0)
        self.canvas: Pixels | None = None  # None when it is clear
        self.mode = 1
        self.delay = self.usual_delay = 1
        self.clip = self.usual_clip = self.image_clip = self.whole = (0, width, 0, height)
        self.offset = (0, 0)
        self.hidden = False
        self.in_subframe = self.drawn = False
        self.passes, self.final_delay = 1, 0
        self.pictures: list[Pixels] = []
        self.delays: list[int] = []

    def take(self, chunk: Chunk) -> None:
        data = chunk.data
        if chunk.name == "IHDR":
            self._image(data)
        elif chunk.name == "FRAM":
            self._end_subframe()
            self._subframe(chunk)
        elif chunk.name == "DEFI":
            self.hidden = data[2:3] == b"\1"
            self.offset = struct.unpack_from(">2i", data, 4) if len(data) > 4 else (0, 0)
            self.image_clip = struct.unpack_from(">4i", data, 12) if len(data) > 12 else self.whole
        elif chunk.name == "BACK":
            mandatory = data[6] if len(data) > 6 else 0
            if mandatory & 2:
                raise chunk.refusal(f"uses a background image, which is not read. {_CURE}")
            self.background = (data[0], data[2], data[4], 255) if mandatory else (0, 0, 0, 0)
        elif data[0] == _REPEAT:
            self.final_delay, passes = struct.unpack_from(">2I", data, 2)
            self.passes = 0 if passes >= ENDLESS else max(passes, 1)

    def film(self, endless: bool) -> Film:
        self._end_subframe()
        if not self.pictures:
            raise TickfolkError("The MNG shows no image. Export it again.")
        self.delays[-1] = max(self.delays[-1], self.final_delay)
        # A frame with no delay is only a layer of the next, unless no frame has one.
        seen = [i for i, delay in enumerate(self.delays) if delay or i == len(self.delays) - 1]
        seen = seen if any(self.delays) else list(range(len(self.delays)))
        rate = self.ticks_a_second
        lengths = [
            max(1000 * self.delays[i] / rate, 1) if rate and self.delays[i] else USUAL_MS for i in seen
        ]
        return Film([self.pictures[i] for i in seen], lengths, 0 if endless else self.passes)

    def _subframe(self, chunk: Chunk) -> None:
        previous = self.clip
        self.delay, self.clip = self.usual_delay, self.usual_clip
        self.mode = (chunk.data or b"\0")[0] or self.mode
        if self.mode > 4:
            raise chunk.refusal(
                f"has the framing mode {self.mode}. Only 1 to 4 exist; export the file again."
            )
        if fields := chunk.data[1:].partition(b"\0")[2]:
            delay, timeout, clipping, _ = struct.unpack_from("4B", fields)
            if delay:
                (self.delay,) = struct.unpack_from(">I", fields, 4)
                self.usual_delay = self.delay if delay == _NEW_DEFAULT else self.usual_delay
            if clipping:
                relative, *box = struct.unpack_from(">B4i", fields, 4 + 4 * bool(delay) + 4 * bool(timeout))
                left, right, top, bottom = (
                    a + b * bool(relative) for a, b in zip(box, previous, strict=True)
                )
                self.clip = (left, right, top, bottom)
                self.usual_clip = self.clip if clipping == _NEW_DEFAULT else self.usual_clip
        self.in_subframe = True

    def _end_subframe(self) -> None:
        if self.mode in _CLEARING and self.in_subframe and not self.drawn:
            self._clear()
            self._show()
        elif self.mode in _WHOLE_SUBFRAMES and self.drawn:
            self._show()
        self.drawn = False

    def _image(self, png: bytes) -> None:
        if self.hidden:
            return
        check_size(*struct.unpack_from(">2I", png, len(PNG_SIGNATURE) + 8))
        pixels = pixels_of(Image.open(io.BytesIO(png), formats=["PNG"]))
        if self.mode in _CLEARING and not (self.drawn and self.mode in _WHOLE_SUBFRAMES):
            self._clear()
        fills = self.offset == (0, 0) and pixels.shape[1::-1] == self.size
        layer = pixels if fills else Patch(pixels, *self.offset).within(0, 0, *self.size)
        if (self.clip, self.image_clip) != (self.whole, self.whole):
            layer[~(self._inside(self.clip) & self._inside(self.image_clip))] = 0
        if self.canvas is not None or self.background[3]:
            layer = np.array(Image.alpha_composite(Image.fromarray(self._shown()), Image.fromarray(layer)))
        self.canvas = layer
        self.drawn = True
        if self.mode not in _WHOLE_SUBFRAMES:
            self._show()

    def _inside(self, box: Box) -> np.ndarray[tuple[int, ...], np.dtype[np.bool_]]:
        left, right, top, bottom = (max(side, 0) for side in box)
        inside = np.zeros(self.size[::-1], np.bool_)
        inside[top:bottom, left:right] = True
        return inside

    def _clear(self) -> None:
        if self.canvas is None or self.clip == self.whole:
            self.canvas = None
        else:
            self.canvas = self.canvas.copy()
            self.canvas[self._inside(self.clip)] = self.background

    def _shown(self) -> Pixels:
        return (
            np.full((*self.size[::-1], 4), self.background, np.uint8) if self.canvas is None else self.canvas
        )

    def _show(self) -> None:
        check_size(*self.size, len(self.pictures) + 1)
        self.pictures.append(self._shown())
        self.delays.append(self.delay)
