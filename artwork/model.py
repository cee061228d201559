"""A model: the solids, hand-placed pixels and named points of one frame."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from artwork.arrays import Floats, Triple
from artwork.joint import Camera, Joint, unit
from artwork.paint import IRON, Paint
from artwork.solid import Solid, cuboid, ellipsoid, frustum


@dataclass(frozen=True)
class Stamp:
    """Pixels centred on a place, for details too small to model. They show only where `on` is in view."""

    place: Floats
    rows: tuple[str, ...]
    colours: Mapping[str, str]
    on: Solid


@dataclass
class Model:
    """Collects parts. Each joins the group that is current when it is added."""

    camera: Camera
    group: str = "body"
    solids: list[Solid] = field(default_factory=list)
    stamps: list[Stamp] = field(default_factory=list)
    casters: list[Solid] = field(default_factory=list)
    threads: list[tuple[Floats, Floats, str]] = field(default_factory=list)
    points: dict[str, Floats] = field(default_factory=dict)

    def _add(self, solid: Solid) -> Solid:
        self.solids.append(solid)
        return solid

    def ball(self, joint: Joint, radii: float | Triple, paint: Paint) -> Solid:
        """Add a sphere or ellipsoid centred on the joint."""
        return self._add(
            ellipsoid(joint, radii if isinstance(radii, tuple) else [radii] * 3, paint, self.group)
        )

    def box(self, joint: Joint, size: Triple, paint: Paint) -> Solid:
        """Add a box centred on the joint."""
        return self._add(cuboid(joint, size, paint, self.group))

    def cone(self, joint: Joint, bottom: float, top: float, height: float, paint: Paint) -> Solid:
        """Add a cone or cylinder standing on the joint."""
        return self._add(frustum(joint, bottom, top, height, paint, self.group))

    def tube(self, joint: Joint, back: float, front: float, length: float, paint: Paint) -> Solid:
        """Add a cone or cylinder that points forward from the joint; its own z runs along it."""
        return self.cone(joint.turn(pitch=90), back, front, length, paint)

    def rod(self, start: Joint, end: Joint, radius: float, paint: Paint, tip: float | None = None) -> None:
        """Add a capsule between two joints, tapering to `tip` if that is given."""
        tip = radius if tip is None else tip
        self.ball(start, radius, paint)
        self.ball(end, tip, paint)
        span = end.origin - start.origin
        length = float(np.linalg.norm(span))
        if length > 0.1:
            along = span / length
            across = unit(np.cross(along, np.eye(3)[np.argmin(np.abs(along))]))
            axes = np.column_stack([across, np.cross(along, across), along])
            self.cone(Joint(start.origin, axes), radius * start.size, tip * end.size, length, paint)

    def thread(self, start: Joint, end: Joint, colour: str) -> None:
        """Add a line one pixel wide, with no outline, behind all the solids."""
        self.threads.append((start.origin, end.origin, colour))

    def blot(self, joint: Joint, length: float, width: float) -> None:
        """Cast a plain oval with these radii, in place of the parts' own ragged shadow."""
        self.casters.append(ellipsoid(joint, (length, width, 0.1), IRON, "shadow"))

    def facing_viewer(self, joint: Joint) -> float:
        """How squarely the joint's forward axis meets the viewer: 1 head on, 0 side on, -1 away."""
        return float(unit(joint.axes[:, 0]) @ self.camera.basis[2])

    def stamp(self, joint: Joint, rows: str, colours: Mapping[str, str], on: Solid) -> None:
        """Add pixels: `rows` are separated by spaces, and characters missing from `colours` are clear."""
        self.stamps.append(Stamp(joint.origin, tuple(rows.split()), colours, on))
