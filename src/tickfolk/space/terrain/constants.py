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
STEEPEST = 3  # pixels for each pixel, of a slope on which things roll
NODE_GAP = 16  # pixels between the nodes of a ledge or a ladder; a power of two
SUBSTEP_COST = 256
LONGEST_LEAP = 10  # seconds
# Where the parts of a leap are in its plan, above the leg and the way.
PART_BITS = 16
DELAY_AT, STEPS_AT, GRAB_AT = 4, 4 + PART_BITS, 4 + 2 * PART_BITS
LANDING = 4

# A node of the graph of ledges, and a link. NODE_NEXT is the next in its column, or the next that is unused.
NODE_COLUMN, NODE_ROW, NODE_NEXT, NODE_STATE, FIRST_OUT, FIRST_IN = range(6)
SEEN_LEFT, SEEN_TOP, SEEN_RIGHT, SEEN_BOTTOM, NODE = range(6, 11)
UNUSED, STALE, LINKED = range(3)
LINK_FROM, LINK_TO, LINK_COST, LINK_PLAN, NEXT_OUT, NEXT_IN, LAST_IN, LINK = range(8)
