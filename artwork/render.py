"""Turns a model into pixel art: one ray a pixel, four tones, inner lines, an outline and a shadow."""

import math
from dataclasses import dataclass, field

import numpy as np

from artwork.arrays import Floats, Ints, Mask, Pixels, Triple
from artwork.joint import Camera, unit
from artwork.model import Model
from artwork.paint import DEEP, OUTLINE, SHADE, Paint, rgb
from artwork.solid import FAR, Solid

LIGHT_FROM = unit(np.array([-0.5, 0.5, 0.75]))
TONE_STEPS = (-0.32, 0.30, 0.86)
MID_LIGHT = 0.58
SHADOW_ALPHA = 80
NEIGHBOURS = ((0, 1), (0, -1), (1, 0), (-1, 0))


@dataclass(frozen=True)
class Stage:
    """The canvas and lighting shared by a look's frames.

    `sun` points to what casts the shadow; `self_shadow` lets parts shade each other; a part must stand
    `line_gap` pixels before another to be lined.
    """

    cell: tuple[int, int]
    hotspot: tuple[int, int]
    camera: Camera = field(default_factory=Camera)
    sun: Triple | None = (0, 0, 1)
    self_shadow: bool = False
    line_gap: float = 1.2


@dataclass
class Frame:
    """One picture: RGBA body, masks for its shadow and team colour, and points as (x, y, depth)."""

    body: Pixels
    shadow: Mask | None = None
    team: Mask | None = None
    points: dict[str, tuple[int, int, int]] = field(default_factory=dict)


@dataclass
class _Surface:
    """What each pixel sees; `solid` is -1 where it sees nothing."""

    nearness: Floats
    solid: Ints
    paint: Ints
    light: Floats
    paints: dict[Paint, int]


def _beside(values: Ints | Floats, dy: int, dx: int) -> Ints | Floats:
    rows, columns = values.shape
    return values[np.clip(np.arange(rows) + dy, 0, rows - 1)][
        :, np.clip(np.arange(columns) + dx, 0, columns - 1)
    ]


def _trace(model: Model, screen: Floats) -> _Surface:
    shape = screen.shape[:2]
    surface = _Surface(
        np.full(shape, -FAR), np.full(shape, -1), np.zeros(shape, np.int64), np.zeros(shape), {}
    )
    basis = model.camera.basis
    origins = screen @ basis
    for number, solid in enumerate(model.solids):
        x, y, _ = basis @ solid.joint.origin
        reach = solid.reach * float(np.linalg.norm(solid.joint.axes, axis=0).max())
        rows, columns = np.nonzero(
            (abs(screen[:, :1, 1] - y) <= reach) & (abs(screen[:1, :, 0] - x) <= reach)
        )
        hits = solid.hit(origins[rows, columns], basis[2])
        rows, columns = rows[hits.rays], columns[hits.rays]
        nearer = hits.distances > surface.nearness[rows, columns]
        seen, points = (rows[nearer], columns[nearer]), hits.points[nearer].T
        paints = np.full(nearer.sum(), surface.paints.setdefault(solid.paint, len(surface.paints)))
        for paint, region in solid.marks:
            paints[region(*points)] = surface.paints.setdefault(paint, len(surface.paints))
        relief = np.array([paint.relief for paint in surface.paints])[paints]
        light = MID_LIGHT + (hits.normals[nearer] @ LIGHT_FROM - MID_LIGHT) * relief
        surface.light[seen] = light + solid.grain(*points) if solid.grain else light
        surface.nearness[seen], surface.solid[seen], surface.paint[seen] = (
            hits.distances[nearer],
            number,
            paints,
        )
    return surface


def _shaded(solids: list[Solid], points: Floats, sun: Triple, clearance: float) -> Mask:
    towards = unit(np.array(sun, dtype=float))
    shaded = np.zeros(len(points), dtype=bool)
    for solid in solids:
        hits = solid.hit(points, towards)
        shaded[hits.rays] |= hits.distances > clearance
    return shaded


def _tones(model: Model, stage: Stage, surface: _Surface, screen: Floats) -> Ints:
    tones: Ints = DEEP + np.digitize(surface.light, TONE_STEPS)
    covered = surface.solid >= 0
    if stage.self_shadow:
        points = np.column_stack([screen[covered][:, :2], surface.nearness[covered]]) @ model.camera.basis
        shaded = _shaded(model.solids, points, (-0.35, 0.75, 0.75), 0.8)
        tones[covered] = np.maximum(tones[covered] - shaded, DEEP)
    names = [solid.group for solid in model.solids]
    groups = np.array([names.index(name) for name in names] + [-1])[surface.solid]
    lined = np.zeros_like(covered)
    for dy, dx in NEIGHBOURS:
        behind = _beside(surface.nearness, dy, dx) - surface.nearness > stage.line_gap
        lined |= behind & (_beside(groups, dy, dx) != groups)
    return np.where(lined, np.clip(tones - 2, DEEP, SHADE), tones)


def _stamp(model: Model, stage: Stage, surface: _Surface, frame: Frame) -> None:
    height, width = surface.solid.shape
    for stamp in model.stamps:
        x, y = model.camera.project(stamp.place)[:2] + stage.hotspot
        left, top = math.floor(x - len(stamp.rows[0]) / 2 + 0.5), math.floor(y - len(stamp.rows) / 2 + 0.5)
        for row, text in enumerate(stamp.rows, top):
            for column, character in enumerate(text, left):
                if character not in stamp.colours or not (0 <= row < height and 0 <= column < width):
                    continue
                number = surface.solid[row, column]
                if number >= 0 and model.solids[number] is stamp.on:
                    frame.body[row, column, :3] = rgb(stamp.colours[character])
                    if frame.team is not None:
                        frame.team[row, column] = False


def _threads(model: Model, stage: Stage, body: Pixels) -> None:
    for start, end, colour in model.threads:
        for point in np.linspace(start, end, max(stage.cell)):
            column, row = np.floor(model.camera.project(point)[:2] + stage.hotspot).astype(int)
            if not body[row, column, 3]:
                body[row, column] = (*rgb(colour), 255)


def render(model: Model, stage: Stage) -> Frame:
    """Draw a model whose world origin lies on the stage's hotspot."""
    width, height = stage.cell
    xs, ys = np.meshgrid(
        np.arange(width) + 0.5 - stage.hotspot[0], np.arange(height) + 0.5 - stage.hotspot[1]
    )
    screen = np.dstack([xs, ys, np.zeros_like(xs)])
    surface = _trace(model, screen)
    covered = surface.solid >= 0
    tones, paints, drawn = _tones(model, stage, surface, screen), surface.paint.copy(), covered.copy()
    for dy, dx in NEIGHBOURS:
        edge = ~drawn & (_beside(surface.solid, dy, dx) >= 0)
        paints[edge], tones[edge] = _beside(surface.paint, dy, dx)[edge], OUTLINE
        drawn |= edge

    body = np.zeros((height, width, 4), np.uint8)
    body[drawn, :3] = np.array([paint.tones for paint in surface.paints])[paints[drawn], tones[drawn]]
    body[drawn, 3] = 255
    frame = Frame(body, team=covered & np.array([paint.team for paint in surface.paints])[paints])
    _stamp(model, stage, surface, frame)
    _threads(model, stage, body)
    if stage.sun:
        ground = np.column_stack([xs.ravel(), ys.ravel() / model.camera.basis[1, 1], np.zeros(xs.size)])
        frame.shadow = _shaded(model.casters or model.solids, ground, stage.sun, 0).reshape(height, width)
    for name, point in model.points.items():
        x, y = model.camera.project(point)[:2] + stage.hotspot
        frame.points[name] = math.floor(x), math.floor(y), 1 if point[1] > -1 else -1
    return frame
