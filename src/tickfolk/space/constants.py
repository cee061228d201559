"""Numbers shared with the kernels of `space`. The build turns them into C literals."""

# The codes of `Grid.land`.
CLEAR = 0
WALL = 1
WATER = 2
DOOR = 3

# What a cell of `Walls` stops, as bits.
STOPS_BODIES = 1
STOPS_SIGHT = 2
STOPS_ALL = STOPS_BODIES | STOPS_SIGHT

# Within these sizes, in units, a side times a cell fits 60 bits of fixed point, which keeps lines exact.
MAX_SIDE = 1 << 17
MAX_CELL = 1 << 10
MAX_GRID_CELLS = 1 << 24
LONGEST_MOVE = 1 << 34  # in fixed point: twice the longest side, so half of it still leaves any grid
