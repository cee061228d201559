"""Convex solids (a quadric cut by planes), and where parallel rays meet them."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from artwork.arrays import Floats, Mask, Triple
from artwork.joint import Joint
from artwork.paint import Paint

Region = Callable[[Floats, Floats, Floats], Mask]
Grain = Callable[[Floats, Floats, Floats], NDArray[np.floating[Any]]]
FAR = 1e6


@dataclass(frozen=True)
class Quadric:
    """The points where `squares . p**2 + slope * z + constant <= 0`."""

    squares: Floats
    slope: float
    constant: float

    def span(self, starts: Floats, direction: Floats) -> tuple[Floats, Floats]:
        """Distances at which each ray goes in and comes out; out before in means a miss."""
        a = float(self.squares @ direction**2) or 1e-12
        b = starts @ (self.squares * direction) + self.slope * direction[2] / 2
        c = starts**2 @ self.squares + self.slope * starts[:, 2] + self.constant
        discriminant = b * b - a * c
        root = np.sqrt(np.maximum(discriminant, 0))
        low, high = (-b - root) / a, (-b + root) / a
        if a > 0:
            return low, np.where(discriminant > 0, high, -FAR)
        # A steep ray passes through both halves of a double cone; only the half that holds z = 0 is solid.
        if self.slope * direction[2] < 0:
            return low, np.full_like(low, FAR)
        return np.full_like(low, -FAR), high

    def normals(self, points: Floats) -> Floats:
        """Outward directions at points on the surface, of any length."""
        return np.asarray(2 * points * self.squares + (0, 0, self.slope), dtype=float)


@dataclass(frozen=True)
class Hits:
    """The rays that met a solid: their indices, distances, points in its own axes and world normals."""

    rays: Mask
    distances: Floats
    points: Floats
    normals: Floats


@dataclass
class Solid:
    """One part of a model. Regions and grains are functions of x, y and z in the part's own axes.

    `reach` bounds its distance from the joint. A line is drawn where one `group` stands before another.
    """

    joint: Joint
    paint: Paint
    group: str
    reach: float
    quadric: Quadric | None = None
    planes: list[tuple[Floats, float]] = field(default_factory=list)
    marks: list[tuple[Paint, Region]] = field(default_factory=list)
    opening: Region | None = None
    grain: Grain | None = None

    def cut(self, normal: Triple, offset: float) -> Self:
        """Keep the side where `normal . p <= offset`."""
        self.planes.append((np.array(normal, dtype=float), offset))
        return self

    def mark(self, paint: Paint, region: Region) -> Self:
        """Paint a region differently; later marks cover earlier ones."""
        self.marks.append((paint, region))
        return self

    def open(self, region: Region) -> Self:
        """Make the solid a shell with a hole in it, like a hood."""
        self.opening = region
        return self

    def grained(self, grain: Grain) -> Self:
        """Add `grain` to the light that falls on each point; 0.5 is about one tone."""
        self.grain = grain
        return self

    def hit(self, origins: Floats, towards: Floats) -> Hits:
        """Find the surface furthest along `towards` on the line through each origin."""
        inverse = np.linalg.inv(self.joint.axes)
        starts, direction = (origins - self.joint.origin) @ inverse.T, inverse @ towards
        back, front = np.full(len(starts), -FAR), np.full(len(starts), FAR)
        if self.quadric:
            back, front = self.quadric.span(starts, direction)
        face = np.full(len(starts), -1)
        for index, (normal, offset) in enumerate(self.planes):
            rate = float(normal @ direction) or 1e-12
            crossing = (offset - starts @ normal) / rate
            if rate > 0:
                face[crossing < front] = index
                front = np.minimum(front, crossing)
            else:
                back = np.maximum(back, crossing)
        rays = front > back
        starts, back, front, face = starts[rays], back[rays], front[rays], face[rays]
        points = starts + front[:, None] * direction
        normals = self.quadric.normals(points) if self.quadric else np.zeros_like(points)
        for index, (normal, _) in enumerate(self.planes):
            normals[face == index] = normal
        normals = normals @ inverse
        if self.opening:
            through = self.opening(*points.T)
            front = np.where(through, back, front)
            points = starts + front[:, None] * direction
            normals[through] = (0, 0, -1)
            kept = ~(through & self.opening(*points.T))
            rays[rays] = kept
            front, points, normals = front[kept], points[kept], normals[kept]
        return Hits(rays, front, points, normals / np.linalg.norm(normals, axis=1, keepdims=True))


def ellipsoid(joint: Joint, radii: Sequence[float], paint: Paint, group: str) -> Solid:
    """An ellipsoid centred on the joint."""
    return Solid(joint, paint, group, max(radii), Quadric(1 / np.array(radii, dtype=float) ** 2, 0, -1))


def frustum(joint: Joint, bottom: float, top: float, height: float, paint: Paint, group: str) -> Solid:
    """A cone or cylinder that stands on the joint, with the given radii at its ends."""
    flare = (top - bottom) / height
    quadric = Quadric(np.array([1, 1, -(flare**2)]), -2 * bottom * flare, -(bottom**2))
    solid = Solid(joint, paint, group, math.hypot(height, max(bottom, top)), quadric)
    return solid.cut((0, 0, -1), 0).cut((0, 0, 1), height)


def cuboid(joint: Joint, size: Triple, paint: Paint, group: str) -> Solid:
    """A box centred on the joint."""
    solid = Solid(joint, paint, group, math.hypot(*size) / 2)
    for axis, length in zip(np.eye(3), size, strict=True):
        solid.planes += [(axis, length / 2), (-axis, length / 2)]
    return solid
