"""Numbers shared with the Animator's kernels."""

# Time is counted in flicks, which divide a millisecond and a frame at every usual rate exactly.
SECOND = 705_600_000
MILLISECOND = SECOND // 1000
HOLD = 1 << 60  # the length of a step, or of a playing, that never ends
FROZEN = 1 << 62  # a stopped sprite's deadline is this plus what is left of its step

# A sprite's flags.
HIDDEN = 1
PAUSED = 2
ENDED = 4
STAGED = 8  # the caller sets the step
OWN_HEADING = 16  # attached, but not turning with its parent
ABSENT = 32  # its actor shows nothing; apart from HIDDEN, which is the game's to set
ADORNED = 64  # its row of the adornments is in use
LABELLED = 128

# In place of a point, for a sprite that rides on its parent's hotspot.
IN_FRONT = -2
BEHIND = -3

END_EVENT = 0  # the number of the name "end"
SCAN = 1024  # sprites whose deadlines are compared in one go
MAX_LAYER = 127
MAX_SCALE = 1000
MAX_SPEED = 1000
# In a unit, as a setting reads back: what fixed point and 32-bit floats keep of a decimal.
READ_STEPS = 10_000
NO_TEAM = 0
RGB = 0xFFFFFF
PLAIN = -1  # an opaque white tint, as a signed 32-bit ARGB
