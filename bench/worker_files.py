"""The size and load time of the same clips as PNG series, as MNG files and as sheets."""

import tempfile
from pathlib import Path

import numpy as np

import tickfolk as tf
from bench.measure import Row, race
from tickfolk.art.frame import Pixels
from tickfolk.formats import mng
from tickfolk.formats.images import read_film
from tickfolk.formats.series import read_series


def png(picture: Pixels) -> bytes:
    """As small as the images in our MNG files: with a palette where that loses nothing."""
    data = mng.encode([picture], [1], 1)
    return b"\x89PNG\r\n\x1a\n" + data[data.index(b"IHDR") - 4 : -12]


def run() -> list[Row]:
    """A file, or a series, for each facing of each clip of the stock carrier. Loading ends with RGBA frames."""
    look = tf.load("carrier")
    strips = [
        [np.array(look.image(frame)) for frame in track.frames]
        for clip in look.clips.values()
        for track in clip.tracks
    ]
    with tempfile.TemporaryDirectory() as name:

        def saved(file: str, data: bytes) -> Path:
            Path(name, file).write_bytes(data)
            return Path(name, file)

        series = [[saved(f"{i}_{n}.png", png(p)) for n, p in enumerate(s)] for i, s in enumerate(strips)]
        movies = [saved(f"{i}.mng", mng.encode(s, [100] * len(s))) for i, s in enumerate(strips)]
        sheets = [saved(f"{i}.png", png(np.hstack(s))) for i, s in enumerate(strips)]
        times = race(
            lambda: [read_series(files) for files in series],
            lambda: [read_film(file) for file in movies],
            lambda: [
                np.hsplit(read_film(f).pictures[0], len(s)) for f, s in zip(sheets, strips, strict=True)
            ],
        )
        forms = {"PNG series": [file for files in series for file in files], "MNG": movies, "sheets": sheets}
        rows = []
        for (form, files), seconds in zip(forms.items(), times, strict=True):
            work = f"the carrier as {form} ({len(files)} files)"
            size = sum(file.stat().st_size for file in files)
            rows += [Row(f"load {work}", seconds), Row(f"size of {work}", size, unit="bytes")]
        return rows
