"""Numbers shared with the kernels of `space`. The build turns them into C literals."""

# The codes of `Grid.land`.
CLEAR = 0
WALL = 1
WATER = 2
DOOR = 3

# What is in a cell of `Cells`, as bits.
WET = 1
HARD = 2  # rock, a tunnel or an occupant
SHUT = 4  # a wall or a shut door, which also stops sight and shots
BUILT = 8  # a building
CLIFF_LEFT = 16  # on its edge toward -x
CLIFF_ABOVE = 32  # and toward -y
CLIFFS = CLIFF_LEFT | CLIFF_ABOVE
BRIDGED = 64
OUTSIDE = 128
MOST_PUT_OUT = 32  # cells, about, by which a body is moved to get it out of buildings
JOURNAL = 4096  # edits that are remembered

# A body's *footing*, as bits: what it crosses, and where it is.
CROSSES_WATER = 1
CROSSES_WALL = 2
FLIES = CROSSES_WATER | CROSSES_WALL
BENEATH = 4  # a bridge
FOUNDED = 8  # it is a building, which is never moved to where it fits

# Within these sizes, in units, a side times a cell fits 60 bits of fixed point, which keeps lines exact.
MAX_SIDE = 1 << 17
MAX_CELL = 1 << 10
MAX_GRID_CELLS = 1 << 24
LONGEST_MOVE = 1 << 34  # in fixed point: twice the longest side, so half of it still leaves any grid

# The sides of a rectangle. A side plus one is the other axis; a side ^ 2 is its opposite.
LEFT = 0
TOP = 1
RIGHT = 2
BOTTOM = 3
SIDES = 4

# A quadrant, as bits: toward -x and toward -y.
LEFTWARD = 1
UPWARD = 2
QUADRANTS = 4

# What a body meets in a patch of the mesh.
SOLID = 0
FREE = 1
GATED = 2  # free only while some doors are open
ROOM_CELLS = 16  # the longest side of a room

# Parts of a vector up to this can be squared and added in 63 bits.
SHORT = 2_000_000_000
SPLIT_BITS = 20

# A cost is a length with these low bits added, which tell equally long routes apart.
TIE_BITS = 12
TIE_HALF = 1 << (TIE_BITS - 1)
TIE_X = 40_503
TIE_Y = 9_973
TIE_MIX = 0x2C1B3C6D

# The fields of a cone, in a sweep.
CONE_ROOM = 0
CONE_GATED = 1
CONE_LOW_X = 2
CONE_LOW_Y = 3
CONE_HIGH_X = 4
CONE_HIGH_Y = 5
CONE_QUADRANT = 6
CONE_FIELDS = 7

# The fields of a sight, which is a stored view cone. Its tag is the corner, then the gated bit, then the quadrant.
SIGHT_TAG = 0
SIGHT_LOW = 1
SIGHT_HIGH = 2
SIGHT_FIELDS = 3
TAG_GATED = 4
TAG_BITS = 3
SLOPE_BITS = 28

# Budgets. The bytes include what building needs for a moment.
TABLE_BYTES = 100_000_000
SIGHT_BYTES = 48
LINK_BYTES = 36
LABEL_BYTES = 64  # for each place in the pool, which is about a third full
STEPS_PER_BYTE = 8  # bounds the time spent on tables that turn out not to fit
SWEEP_STEPS = 32  # what one cone counts for

TIED = -2  # in place of the next step, where two routes cost the same
SAMPLE_TREES = 128
SAMPLE_PLACES = 1 << 20  # in all the trees together
FIRST_LABEL_ROOM = 16
FAN = 16  # the sectors of each quadrant beside a corner's wall
LABEL_PARTS = 2 * FAN + 1
SLACK_SECTORS = 2  # a route that bends away from the wall by more loses far more than rounding can give
SLACK_SLOPE = (2 << SLOPE_BITS) * SLACK_SECTORS // FAN  # the same, as a stored slope
CLOSE = 1 << 14  # in fixed point: with a leg or a gap shorter than this, that may not hold
CORNERS_A_SWEEP = 2  # added to the tables, for each sweep that they would have spared
LABEL_STEPS = 50_000  # of work on the labels, for each search that they would have spared
SEARCHES_PER_BUILD = 100  # building labels takes about as long as trying every link this often

NOISY_CORNERS = 1024  # a map with fewer is never noisy, and one with MOST_CORNERS always
MOST_CORNERS = 16_384
SPECK_CORNERS = 8  # between those, it is if its obstacles have fewer corners than this on average

# The chunk router.
CHUNK_SHIFT = 4
CHUNK = 1 << CHUNK_SHIFT  # cells a side; also how far a link reaches
PORTAL_GAP = 4  # cells between nodes along the edge of a chunk
RADIUS_STEPS = 8  # sizes that have a graph, for each cell of radius
NODE_BITS = 24  # a link is a cost above a node
NODE_MASK = (1 << NODE_BITS) - 1
CORNER = 8  # in a node's tag, beside the quadrant of its wall and BENEATH
CELL_NODES = 23  # more than one cell can have
WARM_LINKS = 3_000_000  # the most that are found before a search needs them
CHUNK_SEAMS = 4 * CHUNK  # two edges in two sheets
PIECE_BITS = 2 * CHUNK_SHIFT + 1
UNLABELLED = -2
KEPT_ANSWERS = 4096
SEARCHES = 12  # that are kept, each for one goal
MOST_AIMS = 32  # after so many changes of start, a search spreads evenly
ANCHOR_RATIO = 64  # a goal may be rounded by this share of its distance
SLIDES = 5  # halvings of the step by which a point is moved to make a route quicker

MAX_WAYPOINTS = 2048
SAME_LENGTH = 64  # in fixed point: routes between waypoints that differ by no more than rounding are equal
LONGEST_RUN = 2048  # cells or pixels, of a wall that is looked along for what it hides
