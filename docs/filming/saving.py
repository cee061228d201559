"""The list of pictures, and how each is made and saved."""

from collections.abc import Callable
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

import manual
import numpy as np
from PIL import Image

FOLDER = manual.ROOT / "docs" / "pictures"
STRIDE = 3  # a film keeps one frame in so many

Film = list[Image.Image]
PICTURES: dict[str, Callable[[], Image.Image | Film]] = {}  # by the name of the file


def picture(file):
    return lambda maker: PICTURES.setdefault(file, maker)


def make(file) -> Film:
    """The frames of a picture. Its maker runs in an empty folder."""
    with TemporaryDirectory() as folder, chdir(folder):
        made = PICTURES[file]()
    return made if isinstance(made, list) else [made]


def save(frames: Film, path: Path):
    """One palette serves all frames, with an index to spare, so that a GIF stores only what moves."""
    sample = Image.fromarray(np.vstack([np.asarray(frame) for frame in frames[::4]]))
    palette = sample.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=3)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    film = {"save_all": True, "append_images": rest, "duration": 1000 * STRIDE / manual.FRAME_RATE, "loop": 0}
    first.save(path, optimize=True, **(film | {"palette": palette.getpalette()} if rest else {}))
