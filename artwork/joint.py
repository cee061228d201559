"""Places in space, and the camera that sees them.

World axes: x right, y towards the viewer along the ground, z up. A model's own axes: x forward, y to its
right, z up. Lengths are pixels and angles are degrees.
"""

import math
from dataclasses import dataclass, field

import numpy as np

from artwork.arrays import Floats


def unit(vector: Floats) -> Floats:
    """Scale a vector to length 1."""
    return vector / max(float(np.linalg.norm(vector)), 1e-9)


def _rotation(degrees: float, source: int, target: int) -> Floats:
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    matrix = np.eye(3)
    matrix[source, source] = matrix[target, target] = cos
    matrix[target, source], matrix[source, target] = sin, -sin
    return matrix


@dataclass(frozen=True)
class Joint:
    """An origin with three axes (the columns of `axes`), on which parts are hung."""

    origin: Floats = field(default_factory=lambda: np.zeros(3))
    axes: Floats = field(default_factory=lambda: np.eye(3))

    def at(self, x: float = 0, y: float = 0, z: float = 0) -> "Joint":
        """Move along the joint's own axes."""
        return Joint(self.origin + self.axes @ np.array([x, y, z]), self.axes)

    def turn(self, yaw: float = 0, pitch: float = 0, roll: float = 0) -> "Joint":
        """Turn to the right, then tip forward, then lean to the right."""
        return Joint(
            self.origin, self.axes @ _rotation(yaw, 0, 1) @ _rotation(pitch, 2, 0) @ _rotation(roll, 2, 1)
        )

    def scaled(self, x: float, y: float | None = None, z: float | None = None) -> "Joint":
        """Stretch all that hangs on the joint; one number scales evenly."""
        return Joint(self.origin, self.axes * np.array([x, x if y is None else y, x if z is None else z]))

    def moved_to(self, origin: Floats) -> "Joint":
        """Keep the axes, at another place in the world."""
        return Joint(origin, self.axes)

    @property
    def size(self) -> float:
        """The mean scale of the axes."""
        return float(np.linalg.norm(self.axes, axis=0).mean())


@dataclass(frozen=True)
class Camera:
    """A parallel view, `elevation` degrees above the ground."""

    elevation: float = 30.0

    @property
    def basis(self) -> Floats:
        """Rows: screen right, screen down, and towards the viewer."""
        cos, sin = math.cos(math.radians(self.elevation)), math.sin(math.radians(self.elevation))
        return np.array([[1, 0, 0], [0, sin, -cos], [0, cos, sin]])

    def project(self, point: Floats) -> Floats:
        """Give screen x and y from the hotspot, and nearness to the viewer."""
        return self.basis @ point

    def snap(self, joint: Joint) -> Joint:
        """Nudge a joint onto a pixel corner, so that its parts keep their exact shape from frame to frame."""
        x, y, nearness = self.project(joint.origin)
        return joint.moved_to(self.basis.T @ np.array([round(x), round(y), nearness]))

    def yaw_for(self, heading: float) -> float:
        """The turn on the ground that appears as `heading` on screen."""
        angle = math.radians(heading)
        return math.degrees(math.atan2(math.sin(angle) / self.basis[1, 1], math.cos(angle)))
