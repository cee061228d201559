"""Numbers shared with the terrain's kernels."""

# The bits of a pixel's byte. The first three are state; each of the others caches where one size of body hits.
SOLID = 1
HARD = 2  # nothing carves it
CUT = 4  # the picture that came with the map no longer shows here
STATE = SOLID | HARD | CUT
FIRST_PLANE = 8
PLANES = 5

TILE = 32  # the side of the squares in which changes are kept and redrawn
