"""Backdrops: a banded sky with clouds and far hills, and for the island the sun and the open sea."""

from collections.abc import Iterator, Sequence

import numpy as np
from PIL import Image

from artwork.arrays import Floats, Ints
from artwork.noise import clouds, dice
from artwork.paint import mix, rgb

SHAPE = (720, 1600)
SEA_LEVEL = 660
HORIZON = 612
BANDS = 24
ZENITH, MIDDAY, HAZE = rgb("#4c9ce4"), rgb("#a0d8f4"), rgb("#fcf0d8")
SUN = (720, 120)
# The middle of each cloud's base, and its width.
CLOUDS = (
    (110, 170, 210),
    (450, 110, 130),
    (800, 176, 190),
    (1260, 130, 270),
    (1540, 236, 130),
    (400, 290, 100),
    (700, 330, 80),
    (1290, 290, 90),
)
# Each range's height, how many hills it has, and its lit and shaded colours.
RANGES = ((210, 9, "#b8d4ec", "#a8c4e4"), (120, 12, "#9cc8d4", "#8cb8cc"), (56, 17, "#88c0b4", "#78b0ac"))


def _cloud(x: Floats, y: Floats, width: int) -> Ints:
    """0 outside a cloud whose base is centred on the origin, and 1 to 3 from its shade to its light."""
    random, tones = dice("cloud", width), np.zeros(x.shape, np.int64)
    for along in sorted(np.linspace(-1, 1, 9), key=abs):
        radius = width * (0.19 - 0.12 * abs(along)) * random.uniform(0.8, 1.2)
        across, down = x - along * width * 0.44, y + radius * random.uniform(0.3, 0.9)
        lit = np.hypot(across + radius * 0.16, down + radius * 0.24) < radius * 0.94
        tones = np.where((np.hypot(across, down) < radius) & (y < 0), 2 + lit, tones)
    return np.where(y > -width * 0.03 - 2 * np.sin(x / 9), np.minimum(tones, 1), tones)


def _air(x: Floats, y: Floats, horizon: int, glare: Ints | int = 0) -> Ints:
    """Bands of colour down to the horizon, each pixel so many bands paler as its `glare`."""
    shares = np.linspace(0, 2, BANDS)
    bands = [mix(ZENITH, MIDDAY, share) if share < 1 else mix(MIDDAY, HAZE, share - 1) for share in shares]
    band = np.minimum((y + (x + y) % 2 * 6) / horizon * BANDS, BANDS - 1).astype(int)
    return np.asarray(np.array(bands)[np.minimum(band + glare, BANDS - 1)])


def _add_cloud(picture: Ints, x: Floats, y: Floats, width: int) -> None:
    tones = _cloud(x, y, width)
    for tone, colour in enumerate(("#c8dcf4", "#e4f0fc", "#ffffff"), 1):
        picture[tones == tone] = rgb(colour)


def _add_ranges(picture: Ints, y: Floats, horizon: int, ranges: Sequence[tuple[int, int, str, str]]) -> None:
    width = picture.shape[1]
    for rise, peaks, lit, shaded in ranges:
        ridge = sum(clouds((1, width), (1, peaks * fine), "ridge", rise)[0] / fine**1.2 for fine in (1, 3, 8))
        top = horizon - rise * (0.55 + 0.45 * np.asarray(ridge))
        picture[y > top] = rgb(shaded)
        picture[(y > top) & (y < np.roll(top, -26) + 5)] = rgb(lit)


def _paletted(picture: Ints) -> Image.Image:
    """Black is transparent."""
    codes, indices = np.unique(picture @ (65536, 256, 1), return_inverse=True)
    image = Image.fromarray(indices.reshape(picture.shape[:2]).astype(np.uint8))
    image.putpalette(b"".join(int(code).to_bytes(3, "big") for code in codes))
    if codes[0] == 0:
        image.info["transparency"] = 0
    return image


def _blank(width: int, height: int) -> tuple[Ints, Floats, Floats]:
    x, y = np.meshgrid(np.arange(width, dtype=float), np.arange(height, dtype=float))
    return np.zeros((height, width, 3), np.int64), x, y


def sky() -> Image.Image:
    """The island's backdrop, as a palette picture."""
    height, width = SHAPE
    x, y = np.meshgrid(np.arange(width, dtype=float), np.arange(height, dtype=float))
    away = np.hypot(x - SUN[0], y - SUN[1])
    picture = _air(x, y, HORIZON, 3 * (away < 84) + 4 * (away < 58))
    picture[away < 38], picture[away < 34] = rgb("#fff0b0"), rgb("#fffce8")
    for left, base, size in CLOUDS:
        _add_cloud(picture, x - left, y - base, size)
    _add_ranges(picture, y, HORIZON, RANGES)
    for level, colour in ((HORIZON, "#a0d8ec"), (HORIZON + 10, "#80c4e4"), (HORIZON + 28, "#68b4dc")):
        picture[y >= level] = rgb(colour)
    picture[y >= SEA_LEVEL] = rgb("#52a4cf")
    picture[(y > HORIZON) & (clouds(SHAPE, (480, 70), "glints") > 0.8)] = rgb("#c4ecf8")
    return _paletted(picture)


def inland(horizon: int) -> Iterator[tuple[str, Image.Image, int, float]]:
    """Pictures that repeat across, from the farthest: each one's name, its top, and how fast it scrolls."""
    _, x, y = _blank(2, horizon)
    yield "air", _paletted(_air(x, y, horizon)), 0, 0
    (picture, x, y), random = _blank(1200, 250), dice("hills")
    for number, middle in enumerate(range(90, 1140, 146)):
        base = (50, 210, 110, 160)[number % 4] + random.randint(24)
        _add_cloud(picture, x - middle, y - base, random.randint(60, 150))
    yield "clouds", _paletted(picture), horizon - 420, 0.08
    for number, (name, (rise, peaks, lit, shaded)) in enumerate(
        zip(("peaks", "hills", "woods"), RANGES, strict=True)
    ):
        rise = rise * 3 // 4 + 50
        picture, _, y = _blank(SHAPE[1], rise * 5 // 4 + 400 * (name == "woods"))
        _add_ranges(picture, y, rise * 5 // 4, [(rise, peaks, lit, shaded)])
        yield name, _paletted(picture), horizon - rise * 5 // 4, (0.16, 0.3, 0.5)[number]
