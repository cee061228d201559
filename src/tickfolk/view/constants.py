"""Numbers shared with the view's kernels."""

# A sort key of the draw list, from the top bit down: layer, body (so shadows come first), depth, row.
ROW_BITS = 25
DEPTH_BITS = 29
BODY_SHIFT = ROW_BITS + DEPTH_BITS
LAYER_SHIFT = BODY_SHIFT + 1
BODY = 1 << BODY_SHIFT
ROW_MASK = (1 << ROW_BITS) - 1
DEPTH_ZERO = 1 << (DEPTH_BITS - 1)
DEPTH_STEPS = 64  # in a pixel
LAYER_ZERO = 128

CHUNK = 8  # pixels side by side that the compositor draws in one go
EVEN_BYTES = 0x00FF00FF  # two channels of a pixel are worked on at once
ROUNDING = 0x00800080
WHITE = 0xFFFFFFFF
TEXEL_SHIFT = 24  # fraction bits of a position in a picture or in the ground's tiles

# How an action is played, as bits.
LOOPING = 0
FINITE = 1
STRETCHED = 2
STAGED = 4
LONGEST_RESUME = 3600  # seconds of an action that a new sprite is wound through
