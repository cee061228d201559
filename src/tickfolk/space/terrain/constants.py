"""Numbers shared with the terrain's kernels."""

# The bits of a pixel's byte. The first three are state; each of the others caches where one size of body hits.
SOLID = 1
HARD = 2  # nothing carves it
CUT = 4  # the picture that came with the map no longer shows here
STATE = SOLID | HARD | CUT
FIRST_PLANE = 8
PLANES = 5

TILE = 32  # the side of the squares in which changes are kept and redrawn

MAX_LIFT = 64  # pixels by which a spawn is lifted out of land
ABYSS = 64  # with no water, a body this far below the map is gone
SKIN = 256  # in fixed point: how far short of land a shot stops
