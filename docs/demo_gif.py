"""Films the stock demos into demo.gif, beside this file."""

from pathlib import Path

import numpy as np
from PIL import Image

from tickfolk.tools.shows.launcher import open_show

SIZE = (800, 400)
FRAMES_A_SECOND = 12.5
COLORS = 255  # one index is left for "unchanged", so that what stays still is stored once a shot

# The demo, the second at which the shot starts, its length, the camera's zoom, and its shift in pixels.
SHOTS = [
    ("crowd", 2, 2.2, None, (170, -20)),
    ("infantry", 25.4, 3, 2, (75, -150)),
    ("animals", 6, 4, None, (-130, 30)),
]


def film(
    name: str, start: float, seconds: float, zoom: float | None, shift: tuple[int, int]
) -> list[Image.Image]:
    director = open_show(name, None, None, {})
    camera, world = director.camera, director.world
    camera.zoom = zoom or camera.zoom
    camera.x, camera.y = camera.to_world(*(np.array(camera.size) / 2 + shift))
    camera.size = SIZE
    frames = []
    for number in range(round(seconds * FRAMES_A_SECOND)):
        due = (start + number / FRAMES_A_SECOND) * world.tick_rate
        while world.tick < due:
            director.step(scripted=True)
            director.view.catch_up()
        director.view.catch_up(1 / FRAMES_A_SECOND, 1 - (world.tick - due))
        frames.append(director.view.image())
    return frames


def paletted(frames: list[Image.Image]) -> list[Image.Image]:
    """One palette for the whole shot, so that still pixels keep their index."""
    sample = Image.fromarray(np.vstack([np.asarray(frame) for frame in frames[::6]]))
    palette = sample.quantize(COLORS, Image.Quantize.MAXCOVERAGE, kmeans=3)
    return [frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames]


if __name__ == "__main__":
    first, *rest = (frame for shot in SHOTS for frame in paletted(film(*shot)))
    out = Path(__file__).with_name("demo.gif")
    first.save(out, save_all=True, append_images=rest, duration=1000 / FRAMES_A_SECOND, loop=0, optimize=True)
    print(f"Wrote {out}: {out.stat().st_size:,} bytes")
