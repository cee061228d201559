"""Moving AI `.map` files, the usual test levels of pathfinding."""

from tickfolk.formats.movingai.reader import read_map

__all__ = ["read_map"]
