"""All that the page is told about one look."""

from __future__ import annotations

import base64
import io
import math
from typing import Any

import numpy as np
from PIL import Image

from tickfolk.art.frame import Frame, Pixels
from tickfolk.art.look import Look
from tickfolk.core.errors import TickfolkError
from tickfolk.formats.cnc.pictures import ShadowFrame
from tickfolk.tools.preview.graph import Graph
from tickfolk.tools.preview.odds import cases
from tickfolk.tools.preview.runs import Player, Run
from tickfolk.tools.preview.summary import describe
from tickfolk.view.shelf_packer import ShelfPacker

_LARGEST_SIDE = 16384  # of a browser's canvas
_GUTTER = 1  # so that a picture drawn between pixels takes nothing from its neighbour


def record_of(look: Look) -> dict[str, Any]:
    """What `info` says, with the pictures and a run of each clip and program."""
    record, player = describe(look), Player(look)
    del record["notes"]  # they may name folders, so the page words them
    for entry, clip in zip(record["clips"], look.clips.values(), strict=True):
        entry["run"] = _run(player.clip(clip))
    for entry in record["programs"]:
        graph = Graph(look, player.flow, look.programs[entry["name"]])
        entry["run"] = _run(player.program(entry["name"]), graph)
        entry["graph"], entry["cases"] = graph.nodes, cases(entry.pop("odds"))
    used = {number for clip in look.clips.values() for track in clip.tracks for number in track.frames}
    record["poses"] = [[pose.number, pose.mirrored, *pose.hotspot] for pose in player.poses]
    shadows = {n: n - frame.behind for n, frame in enumerate(look.frames) if isinstance(frame, ShadowFrame)}
    record["shadows"] = shadows
    record["unused"] = [n for n in range(len(look.frames)) if n not in used and n not in shadows]
    return record | _pictures(look)


def thumbnail(look: Look) -> str:
    """The first picture of its first clip that is not empty, facing the viewer."""
    shown = (look.frames[number].body.pixels for clip in look.clips.values() for number in clip.frames(90))
    image = Image.fromarray(next((pixels for pixels in shown if pixels.size), np.zeros((1, 1, 4), np.uint8)))
    image.thumbnail((64, 64))
    return _address(np.asarray(image))


def _run(run: Run, graph: Graph | None = None) -> dict[str, Any]:
    steps = [
        [step.start_ms, step.clip, graph and step.turn and graph.node_of(step.turn), step.poses, step.events]
        for step in run.steps
    ]
    facings = {"headings": run.headings, "labels": run.labels}
    return facings | {"steps": steps, "length": run.length_ms, "holds": run.holds}


def _pictures(look: Look) -> dict[str, Any]:
    """A patch is [x, y, width, height] in the atlas, then [x, y] on its frame's canvas."""
    patches = [patch for frame in look.frames for patch in (frame.body, frame.shadow) if patch is not None]
    sizes = {patch: (patch.pixels.shape[1] + _GUTTER, len(patch.pixels) + _GUTTER) for patch in patches}
    packer = ShelfPacker(math.isqrt(sum(width * height for width, height in sizes.values())) + 1)
    corners = {patch: packer.pack(*sizes[patch]) for patch in sorted(sizes, key=lambda p: -sizes[p][1])}
    if max(packer.used, packer.height) > _LARGEST_SIDE:
        raise TickfolkError(
            f"The frames of {look.name!r} do not fit {_LARGEST_SIDE:,} pixels square, the most that a browser "
            "shows. Split the look."
        )
    atlas = np.zeros((max(packer.height, 1), max(packer.used, 1), 4), np.uint8)
    team = np.zeros_like(atlas[:, :, :3])
    for frame in look.frames:
        for patch in filter(None, (frame.body, frame.shadow)):
            (x, y), (height, width, channels) = corners[patch], patch.pixels.shape
            atlas[y : y + height, x : x + width, -channels:] = patch.pixels
            if patch is frame.body and frame.team is not None:
                team[y : y + height, x : x + width, :2] = frame.team.within(patch.x, patch.y, width, height)

    def marks(frame: Frame) -> dict[str, Any]:
        placed = {
            name: [*corners[patch], patch.pixels.shape[1], len(patch.pixels), patch.x, patch.y]
            for name, patch in (("body", frame.body), ("shadow", frame.shadow))
            if patch is not None and patch.pixels.size
        }
        named = {"points": list(frame.points.items()), "boxes": list(frame.boxes.items())}
        return {"size": frame.size, "hotspot": frame.hotspot, **placed, **named}

    return {
        "frames": [marks(frame) for frame in look.frames],
        "atlas": _address(atlas),
        "team": _address(team) if team.any() else None,
    }


def _address(pixels: Pixels) -> str:
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, "png", compress_level=3)
    return "data:image/png;base64," + base64.b64encode(file.getvalue()).decode()
