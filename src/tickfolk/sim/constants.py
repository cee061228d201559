"""Numbers shared with the simulation's kernels. Saves hold their names, so they may be renumbered."""

# An actor's flags, one bit each. Those in ONE_TICK_FLAGS last until its rules have been judged once.
FLAGS = (
    *("arrived", "hit", "impact", "target_died", "spent", "signalled", "fire_released", "use_pressed"),
    *("trigger", "jump", "no_route", "blocked", "pinned", "dying", "dead", "direct", "seen", "arriving"),
    *("jostled", "aloft", "knocked", "moving", "acted", "gone", "settled", "restless", "at_rest"),
    *("beneath", "stuck", "landed", "crushed"),
)
ARRIVED, HIT, IMPACT, TARGET_DIED = 1, 1 << 1, 1 << 2, 1 << 3
SPENT = 1 << 4  # it is removed unless a rule holds
SIGNALLED = 1 << 5
FIRE_RELEASED, USE_PRESSED = 1 << 6, 1 << 7  # button edges, so that a tap between two ticks is not lost
TRIGGER, JUMP = 1 << 8, 1 << 9  # its behaviour's intent, for its weapon and its motor
LANDED, CRUSHED = 1 << 29, 1 << 30
ONE_TICK_FLAGS = (1 << 10) - 1 | LANDED | CRUSHED
NO_ROUTE = 1 << 10
BLOCKED = 1 << 11  # a wall shortened its last move
PINNED = 1 << 12  # the game chose its action
DYING, DEAD = 1 << 13, 1 << 14  # its health ran out in this substep; or at any time
DIRECT = 1 << 15  # nothing stands between it and its goal
SEEN = 1 << 16  # `seen_x` and `seen_y` are set
ARRIVING = 1 << 17  # it will have arrived once this substep's move is made
JOSTLED = 1 << 18  # avoidance changed its last move
ALOFT, KNOCKED = 1 << 19, 1 << 20  # it has a velocity: in the air on a terrain, or sliding on a grid
MOVING = 1 << 21  # it meant to move in its last substep
ACTED = 1 << 22  # its state's timed effects are done
GONE = 1 << 23  # it is removed at the end of this substep
SETTLED = 1 << 24  # no rule that watches its own numbers can hold until one of those changes
RESTLESS = 1 << 25  # while it is judged: one may
AT_REST = 1 << 26  # it stands without orders, did not move in its last substep, and shows its `still_action`
BENEATH = 1 << 27  # a bridge
STUCK = 1 << 28
STIRRING_FLAGS = JOSTLED | KNOCKED | BLOCKED | ARRIVING | ALOFT  # each ends that
# News for its rules.
WAKING_FLAGS = ARRIVED | HIT | IMPACT | SIGNALLED | SPENT | NO_ROUTE | STUCK | LANDED | CRUSHED

# What moves an actor in place of its state's behaviour. From SEATED on, it is attached to a bearer.
ORDERS = ("free", "driven", "sent", "seated", "carried")
FREE, DRIVEN, SENT, SEATED, CARRIED = range(5)

# The manner in which it goes to its goal, one bit each.
MANNERS = (
    *("squeezing", "closing", "jammed", "circling", "detouring", "ordered", "nearest", "parked"),
    *("goal_beneath", "hindered", "obstructed", "taken", "turns_left", "turns_right"),
)
SQUEEZING = 1  # past friends
CLOSING = 1 << 1  # it is on the last leg of a chase
JAMMED = 1 << 2  # it has been held up for a while
CIRCLING = 1 << 3  # it has met those who are parked at its goal
DETOURING = 1 << 4
ORDERED, NEAREST = 1 << 5, 1 << 6  # it has had a `go_to`; and that asked for the nearest point
PARKED = 1 << 7  # it has arrived at its goal
GOAL_BENEATH = 1 << 8
# What avoidance found in its way in the last substep: anyone outside its queue; a barrier; one who holds its goal.
HINDERED, OBSTRUCTED, TAKEN = 1 << 9, 1 << 10, 1 << 11
TURNS_LEFT, TURNS_RIGHT = 1 << 12, 1 << 13  # at its next corner
BARRIER, QUEUE, PASS, IGNORE = range(4)  # what a body in the way is to it
# That an actor can hold; also the nodes of a route that it looks at, and a chaser half as many.
WAY_CORNERS = 8
RANKS = 64  # of sizes of body, with 0 for all the later ones
FULL_STEP = 1 << 8  # in the unit of headway
MOST_SWERVE = FULL_STEP
MOST_LOST = 32 * FULL_STEP

# How far a behaviour has got. Each begins at STARTING.
PHASES = ("starting", "resting", "going", "there", "falling", "seating", "manned", "vacated")
STARTING, RESTING, GOING, THERE, FALLING, SEATING, MANNED, VACATED = range(8)

BUTTONS = ("fire", "use", "aim")
FIRE, USE, AIM = 1, 2, 4  # recorded commands hold these three as numbers

# The parts that a state is made of. The order of behaviours counts: WANDER to FLEE have a `route` to show, GO_TO to
# TRACK ask for routes, and those from STEER on go on beneath orders.
STAND, WANDER, GO_TO, WALK_TO, PATROL, CHASE, TRACK, FLEE = range(8)
ROAM, DASH, SEEK_LAND, MAN_GUN, WAIT_FOR, PICK_UP, PUT_DOWN, STEER, FACE = range(8, 17)
# The motors. On a Terrain a WALKER floats, and those from SIDE_WALKER on fall.
HANG, WALKER, RUNNER, DRIFTER, ORBITER, SHOT, SIDE_WALKER, TUMBLER, DIGGER, PLATFORMER = range(10)
SOLIDITY = (False, "top", True)  # a kind's `solid`
ALL_ROUND = 2
JUMPS = ("none", "held", "cut")  # of a steered body, while it rises
NO_JUMP, HELD_JUMP, CUT_JUMP = range(3)

# The verbs of effects, in the order of `schema.effects.VERBS`; then those that only keys of states are lowered to.
DO_SET, DO_ADD, DO_HURT, DO_HEAL, DO_KNOCK, DO_STATUS, DO_CURE, DO_SPAWN, DO_SIGNAL, DO_EVENT = range(10)
DO_CARVE, DO_LEAVE, DO_TRAIL, DO_STRIKE, DO_EXPLODE, DO_CRATER, DO_BLAST, DO_SCATTER = range(10, 18)
DO_VANISH = 18

# To whom an effect is done, and whose number an expression reads. An OTHER is each recipient, or one in an area.
PARTIES = ("self", "target", "owner", "world", "other")
SELF, TARGET, OWNER, WORLD, OTHER = range(5)
OWN = -2  # in place of whoever an expression calls `owner` or `target`: the actor's own
AIMS = ("target", "lead")
AIM_TARGET, AIM_LEAD = range(2)

# An actor's built-in numbers. Those before X can be set. A variable's is VARIABLES plus the number of its name.
SCALES = ("speed_scale", "damage_scale", "harm_scale", "cooldown_scale")
NUMBERS = (
    *(*SCALES, "health", "max_health", "heading", "velocity_x", "velocity_y"),
    *("x", "y", "distance", "impact_speed", "time", "on_ground"),
)
SPEED_SCALE, DAMAGE_SCALE, HARM_SCALE, COOLDOWN_SCALE, HEALTH, MAX_HEALTH, HEADING = range(7)
VELOCITY_X, VELOCITY_Y, X, Y, DISTANCE, IMPACT_SPEED = range(7, 13)  # these scale with the cell
TIME, ON_GROUND, VARIABLES = range(13, 16)

# The fields of a status, after its own four scales. Times are moments, but `every` is in nanoseconds.
STATUS_NAME, STATUS_STACKS, STATUS_UNTIL, STATUS_PULSE_AT, STATUS_EVERY = range(4, 9)
STATUS_SCRIPT, STATUS_GIVER, STATUS_POWER, STATUS_WIDTH = range(9, 13)

# The bytecode of expressions, for a stack machine. These push; then come those that take one, two and three.
OP_END, OP_CONSTANT, OP_READ, OP_HAS = range(4)
OP_NEGATE, OP_NOT, OP_ABS, OP_FLOOR, OP_SQRT, OP_SIN, OP_COS, OP_COUNT = range(4, 12)
OP_LESS, OP_AT_MOST, OP_MORE, OP_AT_LEAST, OP_EQUAL, OP_UNEQUAL = range(12, 18)
OP_ADD, OP_SUBTRACT, OP_MULTIPLY, OP_DIVIDE, OP_FLOOR_DIVIDE, OP_MODULO = range(18, 24)
OP_AND, OP_OR, OP_MIN, OP_MAX, OP_RANDOM, OP_CHOOSE, OP_TUCK, OP_SWAP = range(24, 32)
FORESIGHT = 8  # substeps for which the statuses that fall due are found at once
RUN = 32  # slots that a scan passes over at once, if they are all alike
LANES = 256  # actors for whom an instruction is carried out at once
MAX_DEPTH = 32  # of an expression. Each level keeps at most two values on the stack.

# Conditions.
IF_AFTER, IF_EVERY, IF_FLAG, IF_SIGNAL, IF_HEALTH_BELOW, IF_HEALTH_ABOVE, IF_TARGET_DEAD = range(7)
IF_TOUCHED, IF_NEAR, IF_SEES, IF_NEARER, IF_FARTHER, IF_LOST, IF_CHANCE = range(7, 14)
IF_READY, IF_INSIDE, IF_FORMULA, IF_ATTACKER = range(14, 18)  # the last always holds, and senses the attacker
REMOVE = -2  # in place of a rule's next state, or of the action that follows
DRAWN = -3  # the same, where the state is one of several
DIED, TOLD = -2, -1  # in place of the rule that changed a state

DESTINATIONS = ("home", "last_seen", "ordered")
TO_HOME, TO_LAST_SEEN, TO_ORDERED, TO_POINT = range(4)
REACTIONS = ("leap", "hop", "fall", "turn", "stop")  # of a side-view walker, to an edge or a wall
LEAP, HOP, FALL, TURN, STOP = range(5)

# The action player's postures, and the roles for which each has an action. FLYING is only ever a death's.
POSTURES = ("upright", "prone", "deployed", "wet", "flying")
UPRIGHT, PRONE, DEPLOYED, WET, FLYING = range(5)
STANDS, GOES, FIRES, FIRES_SECOND, FIDGETS, FIDGETS_TURNING, ROLES = range(7)

# Names that every world numbers first: events, the reasons for them, and a few more.
BUILT_IN_NAMES = (
    *("arrive", "no_route", "hit", "die", "shot", "impact", "strike", "mount", "dismount"),
    *("leap", "hop", "turn", "fall", "land", "bounce", "explode", "drown"),
    *("far_probe", "close_probe", "edge", "roof", "wall", "no_ground", "ground", "ceiling", "rebound"),
    *("drift", "control", "dig", "blast", "water", "off_map", "death", "told", "body"),
    *("enemy", "none", "sit", "ally", "anyone", "owner", "stuck", "crush", "route"),
)
ARRIVE_EVENT, NO_ROUTE_EVENT, HIT_EVENT, DIE_EVENT, SHOT_EVENT, IMPACT_EVENT, STRIKE_EVENT = range(7)
MOUNT_EVENT, DISMOUNT_EVENT, LEAP_EVENT, HOP_EVENT, TURN_EVENT, FALL_EVENT, LAND_EVENT = range(7, 14)
BOUNCE_EVENT, EXPLODE_EVENT, DROWN_EVENT = range(14, 17)
BY_FAR_PROBE, BY_CLOSE_PROBE, BY_EDGE, BY_ROOF, BY_WALL, BY_NO_GROUND, BY_GROUND, BY_CEILING = range(17, 25)
BY_REBOUND, BY_DRIFT, BY_CONTROL, BY_DIG, BY_BLAST, BY_WATER, BY_OFF_MAP, BY_DEATH, BY_TOLD = range(25, 34)
BY_BODY, ENEMY, NOTHING, SIT, ALLY, SOMEONE, MASTER = range(34, 41)  # NOTHING is the action that is not drawn
STUCK_EVENT, CRUSH_EVENT, BY_ROUTE = range(41, 44)
LONGEST_FLIGHT = 20  # seconds, of a throw that is aimed
LONGEST_ROLLBACK = 1  # seconds; a restore that goes back further, or forward, is taken for loading a game
BUILT_IN_EVENTS = (*BUILT_IN_NAMES[: DROWN_EVENT + 1], "stuck", "crush")
ANYONE = -2  # in place of a who: shots and effects too
ENEMIES, ALLIES, EVERYBODY, ITS_OWNER = 1, 2, 4, 8  # what a who takes in beside its names

# Traits, by which the spatial index is searched.
SOLID, TOUCHABLE, KEEPS_APART, LYING, CAN_SIT, STILL = 1, 2, 4, 8, 16, 32
BEARS = 64  # on a Terrain, others stand on it

# A node of the spatial index; see `senses.boxes`. FIRST is its first child, or an entry's slot.
FAN_OUT = NODE_WIDTH = 8
LEFT, TOP, RIGHT, BOTTOM, TRAITS, FIRST, NAMES, TEAM = range(0, NODE_WIDTH * FAN_OUT, FAN_OUT)
SPARE_ENTRIES = 64
FETCH_AHEAD = 24  # rows, in a pass that goes between the order of slots and that of entries
LEVEL_LIST = 9 * FAN_OUT  # places that a search needs for each level
SEARCH_LISTS = 10 * LEVEL_LIST
# After those, each thread has the lists of avoidance. Past MOST_AROUND branches round a branch, or leaves round a
# leaf, each body searches for itself.
MOST_AROUND = 32
BRANCH_LIST = SEARCH_LISTS
LEAF_LIST = BRANCH_LIST + MOST_AROUND + LEVEL_LIST
CLOSE_LIST, BARRIER_LIST, UNDONE_LIST, THREAD_LISTS = (
    LEAF_LIST + n * (MOST_AROUND + 1) * FAN_OUT for n in range(1, 5)
)
ENEMY_BIT = 1  # among NAMES: one who is called "enemy", and has no team to tell by
SOMEONE_BIT = 2  # one who is neither a shot nor an effect
NAME_BITS = 29  # for the other names that are searched for
MIXED = -2  # the TEAM of a node with several
FRESH, MOVED, UNSORTED, FORGOTTEN = range(4)

# A row of `motion.crowd`. X and Y are the low 32 bits. MOVE is its intent, and later its step.
BODY_X, BODY_Y, BODY_LAST_X, BODY_LAST_Y, BODY_RADIUS, BODY_ERRAND, BODY_PUSH, BODY_FLOOR = range(8)
BODY_MOVE_X, BODY_MOVE_Y, BODY_MODE, BODY_SPEED, BODY_WIDTH = 8, 9, 10, 11, 16
LONGEST_STEP = 1 << 28  # avoidance takes a longer move for this
RESTLESS_LEAF = 1 << FAN_OUT  # beside a bit for each of its bodies
# The bits of its mode, with JOSTLED.
STEPS_LEFT, STEPS_RIGHT, REACTS, GIVES_WAY, IN_A_GAP, IN_THE_OPEN = 1, 2, 4, 8, 16, 32
# An errand is a number for its goal, above one of these and the first five MANNERS.
CHASES, GOES_TO = 1 << 6, 1 << 7
MANNER_BITS, GOAL_SHIFT = 6, 8
AT_A_GAP = 1 << 5  # or rather at its corner, jammed or squeezing
DECIDES, CRUISES, HAS_NEWS = range(3)  # see `behaviors.cruising`; the last has got stuck, or free

AS_REAL, AS_WHOLE, AS_NUMBER, AS_NAME, AS_KIND, AS_STATE = range(6)  # how the game reads a column

SLOT_BITS = 24  # a reference to an actor is its id above its slot, or 0 for nobody
MAX_ACTORS = 1 << SLOT_BITS
MAX_SIGNALS = 31  # names in one kind
MAX_STATUSES = 64  # on one actor at once
MAX_STACKS = 1000
# Of a store's repeated columns: the cooldowns of a kind, or the bodies that a shot remembers.
MAX_GROUPS = 1024
MAX_CHAIN = 64  # generations that are spawned in one substep or command
MAX_SPAWNS = 100_000  # by effects, in one tick or command
TOO_MANY_ACTORS, TOO_MANY_SPAWNS, TOO_LONG_A_CHAIN, TOO_MANY_STATUSES, TOO_MANY_JOBS, TOO_MANY_LIVES = range(
    6
)
REMEMBERED = 8  # changes of state, for `why`
STATE_BITS = 20  # for each of the two states in one of those
MAX_QUEUE = 1 << 25  # jobs, or changes of state
MAX_SCALE = 1_000_000
MAX_VARIABLE = 1 << 53
MOST_HEALTH = 1_000_000_000 << 16
FOREVER = 1 << 58  # a moment that never comes
NANOSECONDS = 1_000_000_000
LONGEST_TIME = 24 * 60 * 60 * NANOSECONDS
MAX_POSITION = 1_000_000 << 16
MAX_RADIUS = 1024 << 16
MAX_SIDE = 255  # pixels, of a body on a terrain
ANY_DISTANCE = 1 << 38
COARSE = 8  # low bits dropped before squaring a distance of any size
WHOLE_STEP = 1 << 30  # a move, in the unit that shares of it are counted in
TOUCH_SLACK = 1 << 16  # bodies this close are touching
REPLANS_A_SECOND = 4
CORNER_RADII = 4  # this near to a point, one who is jostled counts as at it
