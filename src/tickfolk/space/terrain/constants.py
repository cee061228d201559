"""Numbers shared with the terrain's kernels."""

# The state of a pixel, as bits.
SOLID = 1
HARD = 2  # nothing carves it
CUT = 4  # the picture that came with the map no longer shows here
PLATFORM, LADDER = 8, 16
STATE = SOLID | HARD | CUT | PLATFORM | LADDER

# A pixel's first byte has the first three. Its second, where one is needed, has these marks.
OWN_BITS = 3
OWN = (1 << OWN_BITS) - 1
PLATFORM_MARK, LADDER_MARK = PLATFORM >> OWN_BITS, LADDER >> OWN_BITS
TOP_MARK = 4  # of a platform or a ladder
# Each further bit of both is a *plane*, which caches where one size of body hits. The second's are above BYTE.
PLANES = 2 * (8 - OWN_BITS)
BYTE = 8

CELL = 32  # pixels that count as one, for a kind that states its `cell`
JOURNAL = 1024  # changes whose areas are remembered
TILE = 32  # the side of the squares in which changes are kept and redrawn

MAX_LIFT = 64  # pixels by which a spawn is lifted out of land
ABYSS = 64  # with no water, a body this far below the map is gone
SKIN = 256  # in fixed point: how far short of land a shot stops

# In place of the row at which a step ends.
WALL, EDGE = 1 << 62, (1 << 62) + 1
# What a move met, as bits.
BESIDE, ABOVE, BELOW = 1, 2, 4
WIDEST_LADDER = 64  # a wider one is a net, with no middle to keep to

# What a walker does next on its route. From JUMP on, it leaves the ground: upward, off an edge, down through a
# platform, or off a ladder.
LEGS = ("none", "walk", "climb", "jump", "step_off", "sink", "let_go")
NO_LEG, WALK, CLIMB, JUMP, STEP_OFF, SINK, LET_GO = range(7)
