"""Numbers shared with the kernels. The build turns every `constants.py` into C literals."""

# Fixed point: 64 bits, of which 16 are the fraction.
SHIFT = 16
ONE = 1 << SHIFT
HALF = ONE // 2

# Headings are degrees in fixed point, so that whole degrees read back exactly.
TURN = 360 * ONE
HALF_TURN = TURN // 2
QUARTER_TURN = TURN // 4

LOW_32 = (1 << 32) - 1
LOW_31 = (1 << 31) - 1
NEVER = 1 << 62  # later, farther or dearer than anything real
NONE = -1  # no slot, state, node or name
MAX_THREADS = 16

# The tables of `angles`.
SINE_SHIFT = 30  # fraction bits of a sine
SINE_STEP = ONE // 4  # a quarter of a degree between entries
ARC_STEPS = 256  # entries between the slopes 0 and 1

# The generator of `rng`. The odd multipliers are below 2**31, so that no product passes 63 bits.
RNG_STRIDE = 0x9E3779B9
RNG_FIRST = 0x21F0AAAD
RNG_SECOND = 0x735A2D97

# A row of an event log.
EVENT_NAME = 0
EVENT_SLOT = 1
EVENT_SERIAL = 2
EVENT_X = 3
EVENT_Y = 4
EVENT_Z = 5
EVENT_SOURCE = 6  # an actor's kind, or a sprite's clip
EVENT_VALUE = 7  # an amount for an actor; the time for a sprite
EVENT_OTHER = 8  # the rest are an actor's: a reference to another, and that one's kind
EVENT_OTHER_SOURCE = 9
EVENT_REASON = 10
EVENT_PIXEL = 11
EVENT_WIDTH = 12
