"""Numbers shared with the kernels of the side view."""

# An actor's flags, beside those of `sim.constants`.
ALOFT = 1 << 28  # in the air, at the velocity in `goal_x` and `goal_y`
SUNK = 1 << 29  # it is removed before its rules are tried

# Names that a world on a terrain numbers first.
LEAP, HOP, TURN, FALL, LAND, BOUNCE, EXPLODE, DROWN, JUMP = range(9)
NAMES = ("leap", "hop", "turn", "fall", "land", "bounce", "explode", "drown", "jump")

# Why an event came about.
FAR_PROBE, CLOSE_PROBE, EDGE, ROOF, WALL, NO_GROUND, GROUND, CEILING, REBOUND, DRIFT = range(1, 11)
CONTROL, DIG, BLAST, WATER, OFF_MAP, FUSE, SIGNAL, RULE, DEATH, TOLD = range(11, 21)
REASONS = (
    *(None, "far_probe", "close_probe", "edge", "roof", "wall", "no_ground", "ground", "ceiling", "rebound"),
    *("drift", "control", "dig", "blast", "water", "off_map", "fuse", "signal", "rule", "death", "told"),
)
REASON_BITS = 8  # a *why* is a reason in these low bits, and above them the deciding spot plus 1

# Where the settings of `Falling` are, in every move built on it.
GRAVITY, TOP_SPEED, BOUNCINESS, FRICTION, TURN_CHANCE, SPLASH = range(0, 18, 3)

MAX_SIDE = 255  # of a body
MAX_LIFT = 64  # pixels by which a spawn is lifted out of land
ABYSS = 64  # with no water, a body this far below the map is gone
DIG_BEATS = 8  # a digger stays slow for so long after the last land that it took
