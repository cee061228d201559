"""Gathers frames into a look, and writes its pictures and its TOML file."""

import math
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import tomlkit
from PIL import Image
from tomlkit.items import Array, InlineTable

from artwork.arrays import Pixels
from artwork.joint import Joint
from artwork.model import Model
from artwork.render import SHADOW_ALPHA, Frame, Stage, render
from artwork.toml_file import write_toml

Step = TypeVar("Step")
MAX_SHEET_WIDTH = 1024
MAX_SHEET_HEIGHT = 4096
POINTS_PER_LINE = 7
LIGHTEST_OUTLINE = 100


def save_grid(pictures: Sequence[Pixels], columns: int, path: Path) -> None:
    """Write equal RGBA pictures as one PNG, left to right and then top to bottom."""
    height, width, _ = pictures[0].shape
    grid = np.zeros((math.ceil(len(pictures) / columns) * height, columns * width, 4), np.uint8)
    for number, picture in enumerate(pictures):
        row, column = divmod(number, columns)
        grid[row * height : (row + 1) * height, column * width : (column + 1) * width] = picture
    grid[grid[..., 3] == 0] = 0
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.fromarray(grid).save(path, optimize=True)


def _is_cropped(frame: Frame) -> bool:
    """Whether anything lighter than an outline touches the border."""
    border = np.concatenate([frame.body[0], frame.body[-1], frame.body[:, 0], frame.body[:, -1]])
    return bool((border[:, :3].max(axis=1) > LIGHTEST_OUTLINE)[border[:, 3] > 0].any())


@dataclass
class Sheet:
    """A look in the making.

    With `true_aim`, a model's forward axis lies exactly along its screen heading. A `mirrored` look is drawn
    facing right and flipped for the left. `programs` is more TOML, for programs and actions.
    """

    name: str
    stage: Stage
    facings: int = 1
    true_aim: bool = False
    frames: list[Frame] = field(default_factory=list)
    clips: dict[str, InlineTable] = field(default_factory=dict)
    programs: str = ""
    mirrored: bool = False

    def add(
        self,
        clip: str,
        frames: Sequence[Frame],
        timing: str = "",
        order: Sequence[int] = (),
        turns: bool = True,
    ) -> None:
        """Add a clip from its frames, facing after facing, or from one facing's if it never `turns`.

        `timing` is more TOML for the clip's table. `order` lists the steps to show, if not each once.
        """
        if any(_is_cropped(frame) for frame in frames):
            print(f"warning: {self.name}.{clip} is cropped by the edge of its cell", file=sys.stderr)
        start, count = len(self.frames), len(frames) // (self.facings if turns else 1)
        keys = self.clips[clip] = tomlkit.inline_table()
        keys.update(
            {"frames": [start + step for step in order]} if order else {"start": start, "count": count}
        )
        keys.update({"stride": count} if count < len(frames) else {})
        keys.update({} if turns else {"facings": 1})
        keys.update(tomlkit.parse(f"keys = {{ {timing} }}").unwrap()["keys"])
        self.frames += frames

    def film(
        self,
        clip: str,
        build: Callable[[Model, Joint, Step], None],
        steps: Sequence[Step],
        timing: str = "",
        only: float | None = None,
    ) -> None:
        """Add a clip by rendering a model for each step, in each facing or at `only` one heading.

        Equal steps share a frame.
        """
        distinct = [step for number, step in enumerate(steps) if step not in steps[:number]]
        camera, frames = self.stage.camera, []
        headings = [360 * facing / self.facings for facing in range(self.facings)]
        for heading in headings if only is None else [only]:
            root = Joint().turn(camera.yaw_for(heading) if self.true_aim else heading)
            for step in distinct:
                model = Model(camera)
                build(model, root, step)
                frames.append(render(model, self.stage))
        order = [distinct.index(step) for step in steps] if len(distinct) < len(steps) else []
        self.add(clip, frames, timing, order, turns=only is None)

    def write(self, stock: Path) -> None:
        """Write the look into `stock/looks`, leaving out a shadow or team mask that would be empty."""
        folder, (width, height) = stock / "looks", self.stage.cell
        most = min(len(self.frames), MAX_SHEET_WIDTH // width)
        columns = next(count for count in range(most, 0, -1) if len(self.frames) % count == 0)
        if len(self.frames) // columns * height > MAX_SHEET_HEIGHT:
            # No count of columns divides the frames well, so fill the last row with copies of the last frame.
            columns = most
            self.frames += self.frames[-1:] * (-len(self.frames) % columns)
        save_grid([frame.body for frame in self.frames], columns, folder / f"{self.name}.png")
        sheet: dict[str, Any] = {"image": f"{self.name}.png"}
        for key, ending, colour, masks in (
            ("shadow", "shadow", (0, 0, 0, SHADOW_ALPHA), [frame.shadow for frame in self.frames]),
            ("team_mask", "team", (255, 255, 255, 255), [frame.team for frame in self.frames]),
        ):
            pictures = [(mask[..., None] * colour).astype(np.uint8) for mask in masks if mask is not None]
            if any(picture.any() for picture in pictures):
                save_grid(pictures, columns, folder / f"{self.name}.{ending}.png")
                sheet[key] = f"{self.name}.{ending}.png"
        sheet |= {"cell": [width, height], "hotspot": list(self.stage.hotspot)}
        sheet |= {"facings": ["right"], "mirror": True} if self.mirrored else {"facings": self.facings}
        points = {name: self._points(name) for name in self.frames[0].points}
        last = [{"sheet": {"points": points}}] if points else []
        keys = {"sheet": sheet, "clips": self.clips, **tomlkit.parse(self.programs.strip() + "\n")}
        write_toml(folder / f"{self.name}.look.toml", self.name, keys, *last)

    def _points(self, name: str) -> Array:
        points, rows = [list(frame.points[name]) for frame in self.frames], tomlkit.array()
        for first in range(0, len(points), POINTS_PER_LINE):
            rows.add_line(*points[first : first + POINTS_PER_LINE])
        rows.add_line(indent="")
        return rows
