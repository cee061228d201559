"""How a drill lies among the settings. Runs, weapons and deaths are known by the place where they begin."""

# Postures. FLYING is only ever a death's.
UPRIGHT = 0
PRONE = 1
DEPLOYED = 2
WET = 3
FLYING = 4

# What a posture has a run for.
STAND = 0
GO = 1
FIRE = 2
SECOND_FIRE = 3
FIDGET = 4
TURNING_FIDGET = 5
ROLES = 6

# The drill itself.
FEAR = 0
PRONE_FEAR = 1
DUCKS_MOVING = 2
SPEED = 3
PRONE_SPEED = 4
JUMP_JET = 5
ALTITUDE = 6
LEAST_IDLE = 7
MOST_IDLE = 8
USUAL_CAUSE = 9
DOWN = 10
UP = 11
HOVER = 12
UNDEPLOY = 13
WEAPON = 14
FIRST_RUN = 15
END_RUN = 16
FIRST_DEATH = 17
DEATHS = 18
POSTURES = 19  # then ROLES runs for each

# A run.
NAME = 0
COUNT = 1
DELAY = 2
LOCKED = 3
LOOPS = 4
THEN = 5
FACE = 6
SHOT_STAGE = 7
RANDOM_START = 8
FROM_HEIGHT = 9
ON_LANDING = 10
POSTURE = 11
RUN_WIDTH = 12
REMOVED = -2  # in place of the run that follows

# A weapon.
ROLE = 0
DAMAGE = 1
RELOAD = 2
RANGE = 3
CAUSE = 4
SHOT = 5
IMPACT = 6
FORWARD = 7
RIGHT = 8
HEIGHT = 9

# A death.
DEATH_CAUSE = 0
DEATH_POSTURE = 1
DEATH_RUN = 2
LINGER = 3
REMAINS = 4  # how many kinds follow
DEATH_WIDTH = 5  # without those

SCAN_BEATS = 8  # between two looks for someone to fire at
FLY_FIFTHS = 4  # of full speed, above which a jump jet flies rather than hovers
COMPASS_POINTS = 8
# An idle draw of 0 does nothing. The next three fidget, three more fidget and turn, and the rest only turn.
IDLE_DRAWS = 11
LAST_FIDGET_DRAW = 3
LAST_TURNING_FIDGET_DRAW = 6
