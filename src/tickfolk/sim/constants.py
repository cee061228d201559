"""Numbers shared with the simulation's kernels."""

# An actor's flags. Those in NEWS last until its rules have been tried once.
ARRIVED = 1
HIT = 2
IMPACT = 4
TARGET_DIED = 8
NO_ROUTE = 16
BLOCKED = 32  # a wall shortened its last move
PINNED = 64  # the game chose its action
DYING = 128  # its health ran out this tick
DEAD = 256
DIRECT = 512  # nothing stands between it and its goal
SEEN = 1024  # `seen_x` and `seen_y` are set
ARRIVING = 2048  # it will have arrived once this beat's move is made
JOSTLED = 4096  # other bodies changed its move; until it is made, it waits in `moved_x` and `moved_y`
SPENT = 8192  # it is removed unless a rule holds
NEWS = ARRIVED | HIT | IMPACT | TARGET_DIED | SPENT

# Orders from outside, which stand in for the state's move until the state changes.
FREE = 0
DRIVEN = 1  # at the velocity in `goal_x` and `goal_y`
SENT = 2  # to the goal
SEATED = 3  # at a gun

# Buttons. Edges are kept until the end of the next beat, so that a tap between two ticks is not lost.
FIRE = 1
USE = 2
AIM = 4  # `input_aim` is set
FIRE_RELEASED = 8
USE_PRESSED = 16

# Conditions, in the order that a rule tries them: the cheap ones first, and chance last.
IF_AFTER = 0
IF_EVERY = 1
IF_FLAG = 2
IF_SIGNAL = 3
IF_HEALTH_BELOW = 4
IF_HEALTH_ABOVE = 5
IF_TARGET_DEAD = 6
IF_TOUCHED = 7
IF_NEAR = 8
IF_SEES = 9
IF_NEARER = 10
IF_FARTHER = 11
IF_LOST = 12
IF_CHANCE = 13
REMOVE = -2  # in place of a rule's next state

# Names that every world numbers first, in this order.
ARRIVE_EVENT = 0
NO_ROUTE_EVENT = 1
HIT_EVENT = 2
DIE_EVENT = 3
SHOT_EVENT = 4
IMPACT_EVENT = 5
STRIKE_EVENT = 6
MOUNT_EVENT = 7
DISMOUNT_EVENT = 8
ENEMY = 9
NOTHING = 10  # the action that is not drawn
SIT = 11
ANYONE = -2  # in place of a name: every actor that can be hit
BUILT_IN_NAMES = (
    *("arrive", "no_route", "hit", "die", "shot", "impact", "strike", "mount", "dismount"),
    *("enemy", "none", "sit"),
)

SETTING_WIDTH = 3  # numbers kept for each setting of a move
MAX_ACTORS = 1 << 24
MAX_SIGNALS = 31  # names in one kind
MAX_POSITION = 1_000_000 << 16
ANY_DISTANCE = 1 << 40
TOUCH_SLACK = 1 << 16  # bodies this close are touching
REPLANS_A_SECOND = 4
FIELD_PACK = 96  # with so many after one target at once, one shared field is cheaper than a search each
SHORT_ROSTER = 16  # so few are quicker to go through than to look up by place
CROWD_CANDIDATES = 24  # neighbours that a body looks at in each row of buckets
GOAL_BUCKETS = 256
CORNER_RADII = 4  # this near its corner, a jostled actor plans again within CORNER_BEATS
CORNER_BEATS = 3
COARSE = 8  # low bits dropped before squaring a distance of any size
WHOLE_STEP = 1 << 30  # a shot's step, in the unit that shares of it are counted in
