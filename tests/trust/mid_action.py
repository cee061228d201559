"""Small games that the last release saved in mid-action, with all that it then made of them.

A scenario yields its world at the moment of saving, and then plays on with commands while that is recorded.
Each is about one subject, so that a difference points at its cause. The files are never replaced.

    python tests/trust/mid_action.py [NAME ...]    # prints the first difference of each scenario
    python tests/trust/mid_action.py --write       # makes the folder, which must not exist
"""

import gzip
import hashlib
import json
import sys
from pathlib import Path

import numpy as np

import tickfolk as tf

FOLDER = Path(__file__).parent / "fixtures" / "released-mid-action"
PLAIN_FIELDS = (
    *("id", "kind", "state", "team", "x", "y", "z", "heading", "tilt"),
    *("health", "alive", "action", "action_starts", "stage"),
)
SCENARIOS = {}


def everyone(world):
    """All actors in order of id, with the corpses that `World.actors` leaves out."""
    slots = np.flatnonzero(world._simulation.columns["serial"]).tolist()
    return sorted((tf.Actor(world._simulation, slot) for slot in slots), key=lambda actor: actor.id)


# A trace is a list of frames, and a frame is all that can be seen of a world between two ticks.


def id_of(actor):
    return None if actor is None else actor.id


def fields_of(actor, on_terrain):
    fields = {name: getattr(actor, name) for name in PLAIN_FIELDS}
    fields |= {
        "velocity": actor.velocity,
        "target": id_of(actor.target),
        "route": actor.route.tolist(),
        "vars": dict(actor.vars),
    }
    return fields | {"bands": actor.bands} if on_terrain else fields


def event_of(event):
    return {
        "name": event.name,
        "actor": event.actor.id,
        "kind": event.kind,
        "x": event.x,
        "y": event.y,
        "other": id_of(event.other),
        "amount": event.amount,
        "reason": event.reason,
        "pixel": event.pixel,
    }


def space_of(world):
    space = world.space
    if isinstance(space, tf.Grid):
        cells = np.ndindex(space.columns, space.rows)
        return {"shut": [cell for cell in cells if world.is_shut(*cell)]}
    solid, hard = (hashlib.sha256(np.packbits(land)).hexdigest()[:16] for land in (space.solid, space.hard))
    return {"solid": solid, "hard": hard, "water": space.water, "wind": space.wind}


def frame_of(world, events=()):
    on_terrain = isinstance(world.space, tf.Terrain)
    frame = {
        "tick": world.tick,
        "actors": [fields_of(actor, on_terrain) for actor in everyone(world)],
        "events": [event_of(event) for event in events],
        "space": space_of(world),
    }
    return json.loads(json.dumps(frame))  # as a file gives it back: lists for tuples


def opened(name, ticks):
    return [frame_of(tf.World.load(FOLDER / f"{name}.save"))]


def stepped(name, ticks):
    world = tf.World.load(FOLDER / f"{name}.save")
    return [frame_of(world, world.step()) for _ in range(ticks)]


def replayed(name, ticks):
    recording = tf.Recording.load(FOLDER / f"{name}.replay")
    world = recording.start()
    return [frame_of(world, events) for events in recording.replay(world)]


TRACES = {"opened": opened, "stepped": stepped, "replayed": replayed}


def traces(name, part):
    """What the release gave for one of TRACES, and what this version gives."""
    expected = json.loads(gzip.decompress((FOLDER / f"{name}.json.gz").read_bytes()))[part]
    return expected, TRACES[part](name, len(expected))


def first_difference(expected, found):
    """A line on where two traces first differ, or None. The order of a tick's events does not count."""
    return next(differences(expected, found), None)


def differences(expected, found):
    for old, new in zip(expected, found, strict=False):
        lines = [
            *unequal("the world", {"tick": old["tick"]}, new),
            *actor_differences(old["actors"], new["actors"]),
            *event_differences(old["events"], new["events"]),
            *unequal("the space", old["space"], new["space"]),
        ]
        yield from (f"tick {old['tick']}, {line}" for line in lines)
    if len(expected) != len(found):
        yield f"expected {len(expected)} ticks, found {len(found)}"


def unequal(who, old, new):
    for field, value in old.items():
        if new.get(field) != value:
            yield f"{who}, {field}: expected {value!r}, found {new.get(field)!r}"


def actor_differences(expected, found):
    old, new = ({actor["id"]: actor for actor in actors} for actors in (expected, found))
    for number, actor in sorted((new | old).items()):
        who = f"actor {number} ({actor['kind']})"
        if number in old and number in new:
            yield from unequal(who, old[number], new[number])
        else:
            yield from unequal(who, {"gone": number not in old}, {"gone": number not in new})


def event_differences(expected, found):
    def by_actor_and_name(events, others):
        left = events.copy()
        for other in others:
            if other in left:
                left.remove(other)
        return {(event["actor"], event["kind"], event["name"]): event for event in left}

    old, new = by_actor_and_name(expected, found), by_actor_and_name(found, expected)
    for key in sorted(old | new):
        who = "actor {} ({}), event {!r}".format(*key)
        if key in old and key in new:
            yield from unequal(who, old[key], new[key])
        else:
            yield f"{who}: expected {old.get(key)}, found {new.get(key)}"


# What the scenarios are made of.


def scenario(play):
    SCENARIOS[play.__name__] = play
    return play


def run(world, ticks):
    for _ in range(ticks):
        world.step()


def kind(name, states, *uses, **keys):
    """One that takes no part in crowding."""
    return tf.make_kind(name, {"keep_apart": False, "states": states, **keys}, uses)


def doing(name, move, *uses, **settings):
    """A kind with one state, which goes after posts."""
    return kind(name, {move: {"move": move, **settings}}, *uses, targets="post")


def post():
    return kind("post", {"stand": {}, "dead": {"action": "death"}}, death="dead", health=200)


def pellet():
    return kind("pellet", {"fly": {"move": "fly", "damage": 3, "lifetime": "1s"}}, speed=210, radius=2)


YARD = [
    "............",
    "..###...~~..",
    "....#...~~..",
    "....#.......",
    "........#+##",
    ".##.....#...",
    "........#...",
]
SHED = (336, 192)  # behind the yard's door
DOOR = (9, 4)


def yard(**options):
    return tf.World(tf.Grid.from_text(YARD), tick_rate=30, seed=7, **options)


def field(columns=14, rows=10, tick_rate=30):
    return tf.World(tf.Grid(np.zeros((rows, columns), bool)), tick_rate=tick_rate, seed=11)


def hillside(**weather):
    """Ground at row 110, with a ramp, a roof, a pit and a hard floor."""
    solid, hard = np.zeros((2, 160, 420), bool)
    solid[110:] = hard[150:] = True
    for step in range(20):
        solid[109 - step, 120 + 2 * step : 180] = True
    solid[70:74, 230:280] = True
    solid[110:, 330:360] = hard[110:, 330:360] = False
    solid[40:, :4] = solid[40:, -4:] = True
    return tf.World(tf.Terrain(solid, hard, **weather), tick_rate=50, seed=5)


def trooper(name="trooper", **drill):
    run_of = {"count": 6, "delay": "1t"}
    locked = {"count": 4, "delay": "1t", "locked": True}
    actions = {
        **{name: {"count": 1} for name in ("Ready", "Prone", "Deployed", "Tread")},
        **dict.fromkeys(("Crawl", "Fly", "Hover", "Swim", "Idle2", "DeployedIdle"), run_of),
        **dict.fromkeys(("Down", "Up", "Undeploy"), locked),
        **{name: {**run_of, "shot_stage": 4} for name in ("FireUp", "FireProne", "FireFly", "DeployedFire")},
        **{name: {**locked, "count": 8, "then": "removed"} for name in ("Die1", "Die2")},
        "Walk": {"count": 6, "delay": "3t"},
        "Idle1": {**run_of, "face": 90},
        "SecondaryFire": {"count": 5, "delay": "2t", "shot_stage": 3},
        "Deploy": {**locked, "then": "Deployed"},
        "Struggle": {**locked, "delay": "3t", "loops": True, "random_start": True, "then": "Prone"},
        "Tumble": {**locked, "on_landing": "Die2"},
        "Chute": {"count": 1, "locked": True, "from_height": 90, "on_landing": "Ready"},
    }
    usual = {
        "actions": actions,
        "fear": "40t",
        "prone_fear": "15t",
        "prone_speed": 20,
        "idle": ["20t", "45t"],
        "weapon": {"damage": 5, "range": 70, "reload": "12t", "muzzle": [9, 2, 12], "shot": "spark"},
        "second_weapon": {"damage": 60, "range": 80, "reload": "20t", "cause": "burn", "impact": "spark"},
        "deaths": [
            {"posture": "flying", "action": "Tumble"},
            {"cause": "shot", "action": "Die1", "linger": "25t", "leaves": ["log", "stone"]},
            {"cause": "burn", "action": "Die2", "leaves": ["gibs"]},
        ],
    }
    states = {
        "hold": {},
        "guard": {"move": "engage"},
        "bombard": {"move": "engage", "second_weapon": True},
        "webbed": {"action": "Struggle", "when": [{"after": "30t", "go": "hold"}]},
        "dead": {},
    }
    return kind(name, states, tick_rate=15, speed=45, targets="post", death="dead", drill=usual | drill)


def spawn_in(world, state, *where, **keys):
    actor = world.spawn(*where, **keys)
    actor.state = state
    return actor


# The scenarios.


@scenario
def wander():
    """Walking, resting, on a leash, and never stepped."""
    world = yard()
    idler = doing("idler", "wander", range=90, rest=["400ms", "1500ms"])
    idlers = world.spawn_many(idler, [30, 200, 60, 210], [20, 40, 130, 190])
    world.spawn(doing("dog", "wander", range=60, leash=40), 200, 120)
    run(world, 50)
    late = world.spawn(idler, 350, 20)
    yield world
    run(world, 20)
    idlers[0].place(80, 100)
    late.heading = 200
    run(world, 20)
    idlers[1:3].state = "wander"
    run(world, 50)


@scenario
def go_to():
    """Round a corner, there already, with no route, going home, and to where the target was last seen."""
    world = yard()
    world.spawn(doing("far", "go_to", to=[230, 50]), 100, 80)
    world.spawn(doing("close", "go_to", to=[30, 30]), 16, 16)
    world.spawn(doing("barred", "go_to", to=SHED), 350, 110)
    homer = world.spawn(doing("homer", "go_to"), 20, 210)
    homer.velocity = (240, 0)
    states = {
        "watch": {"when": [{"sees": "post", "within": 120, "go": "stare"}]},
        "stare": {"when": [{"signal": "search", "go": "search"}]},
        "search": {"move": "go_to", "to": "last_seen", "when": [{"arrived": True, "go": "watch"}]},
    }
    early, late = world.spawn_many(kind("seeker", states), [170, 230], [140, 200])
    mark = world.spawn(post(), 240, 110)
    run(world, 12)
    mark.place(370, 16)
    early.signal("search")
    homer.release()
    run(world, 11)
    yield world
    run(world, 5)
    late.signal("search")
    run(world, 10)
    world.open(*DOOR)
    run(world, 75)


@scenario
def orders():
    """Under `go_to` and velocity orders, among cells that were shut and opened."""
    world = yard()
    walker = kind("walker", {"stand": {}}, turn_speed=200, speed=75)
    sent, barred, driven, pressed, fresh = world.spawn_many(
        walker, [100, 20, 180, 100, 370], [80, 20, 16, 130, 20]
    )
    world.open(*DOOR)
    world.open(4, 2)
    for cell in ((6, 3), (6, 2), (9, 5)):
        world.shut(*cell)
    sent.go_to(360, 110)
    barred.go_to(*SHED)
    driven.velocity = (31.5, 2.25)
    pressed.velocity = (-25, 60)
    run(world, 20)
    fresh.go_to(340, 100)
    yield world
    run(world, 10)
    world.open(9, 5)
    world.shut(int(driven.x // 32), 0)
    run(world, 15)
    pressed.release()
    driven.go_to(20, 200)
    sent.velocity = (0, 45)
    run(world, 15)
    world.actors()[2:4].go_to([100, 200], [200, 20])
    sent.go_to(*SHED)
    world.open(6, 3)
    run(world, 60)


@scenario
def patrol():
    """With the kind's points and its own, going out and back, resting, and past a point with no route."""
    world = yard()
    beat = doing("beat", "patrol", points=[[0, 0], [50, 0], [50, 20]], rest=["500ms", "900ms"])
    pacer = doing("pacer", "patrol", points=[[0, 0], [30, 0], [30, 30]], back_and_forth=True)
    plain = world.spawn(beat, 170, 20)
    world.spawn(pacer, 20, 80)
    own, skipping = world.spawn_many(pacer, [130, 340], [200, 110])
    own.patrol([(130, 200), (170, 200), (170, 160)])
    skipping.patrol([(340, 110), (360, 20), SHED])
    run(world, 44)
    world.spawn(beat, 20, 140)
    run(world, 8)
    yield world
    run(world, 15)
    plain.patrol([(170, 100), (100, 80)])
    run(world, 25)
    own.patrol(None)
    skipping.state = "patrol"
    run(world, 70)


@scenario
def chase_and_flee():
    """Following, there, after the nearest, with nobody to chase; dashing, and cornered."""
    world = yard()
    mover, still = world.spawn_many(post(), [200, 330], [60, 180])
    mover.velocity = (0, 20)
    hound = world.spawn(doing("hound", "chase"), 100, 80)
    world.spawn(doing("heeler", "chase", stop_at=60), 230, 100)
    world.spawn(doing("fickle", "chase", nearest=True), 20, 200)
    world.spawn(kind("lonely", {"chase": {"move": "chase"}}, targets="prey"), 20, 20)
    hare = doing("hare", "flee", dash=70)
    world.spawn(hare, 180, 130).target = mover
    world.spawn(hare, 376, 216).target = still
    run(world, 19)
    yield world
    run(world, 15)
    world.spawn(post(), 370, 20, team="prey")
    hound.target = still
    run(world, 15)
    world.open(*DOOR)
    mover.health = 0
    run(world, 20)
    hound.target = None
    run(world, 50)


@scenario
def track_waypoints():
    """In mid-route, finished, and unable to plan."""
    nodes = [(16, 16), (200, 16), (200, 144), (100, 144), (16, 100), (304, 112), (304, 192), (368, 16)]
    world = yard(waypoints=tf.Waypoints(nodes, link_range=200, start_range=120, target_range=100))
    tracker = doing("tracker", "track", speed=130)
    mark, hidden = world.spawn_many(post(), [360, SHED[0]], [40, SHED[1]])
    far, other, near, barred = world.spawn_many(tracker, [20, 30, 330, 230], [110, 20, 20, 180])
    far.target = other.target = near.target = mark
    barred.target = hidden
    run(world, 33)
    yield world
    run(world, 10)
    world.open(*DOOR)
    run(world, 15)
    world.shut(*DOOR)
    mark.place(20, 130)
    near.state = "track"
    run(world, 75)


@scenario
def track_direct():
    """With no waypoints, to where the target stood."""
    world = yard()
    mark = world.spawn(post(), 220, 70)
    far, near = world.spawn_many(doing("tracker", "track", reached_within=20), [100, 200], [80, 100])
    run(world, 5)
    mark.velocity = (0, 50)
    run(world, 15)
    yield world
    run(world, 20)
    near.state = "track"
    world.shut(5, 3)
    run(world, 30)
    far.state = "track"
    run(world, 40)


@scenario
def steer():
    """Keys held, an aim not yet reached, automatic fire in mid-reload, and a tap that no tick has seen."""
    world = field()
    moves = {"move": "steer", "shot": "pellet", "muzzle": [10, 0, 8], "turn_speed": 90}
    pilot = kind("pilot", {"free": moves}, pellet(), turn_speed=120)
    gunner = kind("gunner", {"free": moves | {"automatic": True, "reload": "400ms"}}, pellet())
    sliding, curving, aiming, tapping, holding = world.spawn_many(
        pilot, [30, 100, 30, 300, 300], [30, 110, 280, 200, 250]
    )
    spraying = world.spawn(gunner, 280, 30)
    sliding.control((0.5, 0.25))
    curving.control(forward=0.75, turn=-0.5)
    aiming.control(aim=170)
    holding.control(fire=True)
    spraying.control(fire=True)
    run(world, 17)
    tapping.control(fire=True)
    tapping.control()
    yield world
    run(world, 10)
    holding.control((-1, 0))
    aiming.go_to(200, 300)
    run(world, 15)
    aiming.control((0, -1), aim=20, tilt=1, use=True)
    spraying.control()
    tapping.control(fire=True)
    tapping.control(turn=1)
    run(world, 45)


@scenario
def shoot_and_strike():
    """In mid-reload, still turning, leading a runner; before the blow, and after it."""
    world = field()
    still, runner, near = world.spawn_many(post(), [200, 330, 60], [40, 120, 280])
    runner.velocity = (0, 40)
    gun = {"move": "shoot", "shot": "pellet", "reload": "700ms", "muzzle": [10, 3, 9]}
    steady = world.spawn(kind("steady", {"fire": gun}, pellet(), targets="post"), 40, 40)
    world.spawn(kind("slow", {"fire": gun}, pellet(), turn_speed=100), 330, 30).target = still
    world.spawn(kind("leader", {"fire": gun | {"lead": True}}, pellet()), 180, 170).target = runner
    blow = {"move": "strike", "damage": 11, "delay": "600ms", "reach": 20, "action": "bash"}
    basher = kind("basher", {"bash": blow | {"when": [{"after": "1200ms", "go": "bash"}]}}, targets="post")
    world.spawn(basher, 35, 280)
    run(world, 20)
    late = world.spawn(basher, 85, 280)
    run(world, 8)
    yield world
    run(world, 6)
    late.place(140, 280)
    steady.velocity = (0, 20)
    run(world, 25)
    steady.target = near
    run(world, 60)


@scenario
def fly():
    """Level, tilted up and down, under orders, near the end of its life, and with its owner gone."""
    world = yard()
    flight = {"move": "fly", "damage": 9, "lifetime": "2500ms", "wall_height": 30, "harmless_within": 15}
    states = {
        "fly": flight | {"when": [{"impact": True, "go": "stuck"}]},
        "stuck": {"passable": True, "when": [{"after": "300ms", "remove": True}]},
    }
    dart = kind("dart", states, speed=70, radius=2)
    mortar = {"move": "man_gun", "shot": "dart", "muzzle": [12, 0, 20], "aim_speed": 90, "seat_within": 20}
    crew = kind("crew", {"stand": {}})
    old = world.spawn(dart, 10, 210)
    run(world, 35)
    world.spawn_many(kind("mortar", {"ready": mortar}, dart, targets="crew"), [50, 160], [80, 140])
    up, down = world.spawn_many(crew, [40, 150], [80, 140])
    archer = world.spawn(doing("archer", "shoot", dart, shot="dart", reload="9s"), 200, 16)
    world.spawn(post(), 330, 16)
    run(world, 2)
    up.control(tilt=1, fire=True)
    down.control(tilt=-1, fire=True)
    run(world, 8)
    up.control()
    down.control()
    guided, sent = world.spawn_many(dart, [370, 20], [110, 20], [270, 0])
    guided.velocity = (-30, -4)
    sent.go_to(20, 140)
    archer.remove()
    run(world, 9)
    yield world
    run(world, 8)
    old.heading = 330
    guided.release()
    run(world, 8)
    world.actors("dart", state="fly")[-1:].velocity = (40, 25)
    run(world, 64)


@scenario
def work():
    """Each sort of step, with wares that are carried, that lie, and that were never stepped."""
    world = field(16, 12)
    steps = [
        {"wait_for": 0, "for": ["2s", "3s"], "ware": "log"},
        {"walk_to": 0, "within": 10},
        {"pick_up": True, "for": "500ms", "event": "took"},
        {"walk_to": 1, "within": 6, "speed": 50},
        {"put_down": True, "for": ["500ms", "700ms"], "event": "left"},
        {"work": "wipe", "for": "600ms"},
        {"walk_to": "home"},
    ]
    hauling = {"haul": {"places": [[40, 0], [90, 0]], "steps": steps, "otherwise": "rest"}}
    resting = {"rest": {"steps": [{"wait": ["300ms", "1s"]}], "next": "haul"}}
    porter = kind("porter", {}, work=hauling | resting, height=21)
    porters = []
    for row, ticks in enumerate((20, 22, 25, 12, 8)):
        world.spawn("log", 60, 30 + 60 * row)
        porters.append(world.spawn(porter, 20, 30 + 60 * row))
        run(world, ticks)
    waiting = world.spawn(porter, 300, 30)
    waiting.patrol([(350, 60), (300, 120)])
    making = [{"pick_up": True, "spawn": "sack", "ware": "sack"}, {"put_down": True, "use_up": True}]
    world.spawn(kind("baker", {}, work={"bake": {"steps": making}}), 400, 300)
    run(world, 3)
    world.spawn("stone", 450, 200)
    yield world
    run(world, 5)
    world.spawn("log", 352, 58)
    porters[2].remove()
    run(world, 30)
    porters[3].health = 0
    world.actors("sack").vars["weight"] = 2.5
    run(world, 75)


@scenario
def man_gun():
    """Armed, seated with the keys still down, manned in mid-reload, left, and a `use` not yet seen."""
    world = field(16, 12)
    mount = {
        "move": "man_gun",
        "shot": "pellet",
        "muzzle": [20, 0, 10],
        "seat": [-17, 0, 0],
        "passable": True,
    }
    reach = {"seat_within": 40, "rearm_beyond": 60, "reload": "800ms"}
    gun = kind("gun", {"ready": mount | reach}, pellet(), targets="crew")
    guns = world.spawn_many(gun, 5 * [100], [30, 110, 190, 270, 350], [0, 10, 0, 350, 0])
    crew = kind("crew", {"free": {"move": "steer"}}, speed=90)
    pressing, firing, left, leaving, far = world.spawn_many(
        crew, [70, 70, 70, 70, 20], [30, 110, 190, 270, 350]
    )
    pressing.control((1, 0))
    run(world, 4)
    firing.control(turn=1, tilt=0.5, fire=True)
    leaving.control(aim=330)
    left.control(use=True)
    run(world, 6)
    firing.control(turn=0.25)
    left.control((-0.3, 0))
    run(world, 6)
    leaving.control(use=True)
    leaving.control()
    yield world
    run(world, 6)
    pressing.control()
    far.control((1, 0))
    for _ in range(3):
        run(world, 10)
        world.actors("crew")[:2].control(fire=True, tilt=-1)
        world.actors("crew")[:2].control(turn=-1)
    guns[0].heading = 45
    firing.health = 0
    run(world, 20)
    left.control((1, 0))
    guns[4].remove()
    run(world, 34)


@scenario
def rules():
    """In the middle of `after` ranges, `every`, `chance`, `lost_for` and a stage; a target that is gone."""
    world = yard()

    def blinker(name, **rule):
        states = {
            "on": {"stage_every": "130ms", "event": "on", "when": [{**rule, "go": "off"}]},
            "off": {"action": "dim", "when": [{**rule, "go": "on"}]},
        }
        return kind(name, states)

    world.spawn_many(blinker("ranged", after=["500ms", "2s"]), [20, 50, 80], 16)
    world.spawn(blinker("regular", every="600ms"), 110, 16)
    world.spawn_many(blinker("lucky", every="100ms", chance=0.15), [140, 170], 16)
    states = {
        "look": {"when": [{"sees": "post", "within": 110, "cone": 200, "go": "watch"}]},
        "watch": {"when": [{"target_dead": True, "go": "mourn"}, {"lost_for": "1s", "go": "look"}]},
        "mourn": {"when": [{"near": "post", "nearer_than": 60, "go": "watch"}]},
    }
    world.spawn_many(kind("watcher", states), [100, 200, 290], [100, 200, 200])
    hiding, doomed, _ = world.spawn_many(post(), [110, 230, 350], [140, 160, 200])
    run(world, 14)
    hiding.place(200, 60)
    run(world, 11)
    doomed.remove()
    world.spawn(kind("heir", {"stand": {}}), 230, 170)  # in the slot that a watcher still points at
    yield world
    run(world, 30)
    hiding.place(110, 130)
    world.spawn(post(), 170, 210)
    run(world, 70)


@scenario
def pending():
    """Signals, hits and deaths that no tick has seen; set actions, variables and teams."""
    world = field()
    states = {
        "calm": {"when": [{"signal": "wake", "go": "awake"}, {"hit": True, "go": "sore"}]},
        "awake": {"event": "woke", "when": [{"signal": "sleep", "go": "calm"}]},
        "sore": {"move": "flee", "when": [{"health_above": 90, "go": "calm"}]},
        "dead": {"action": "death", "when": [{"after": "1s", "remove": True}]},
    }
    alarm = [{"near": "enemy", "within": 30, "signal": "look", "go": "sore"}]
    folk = kind("folk", states, death="dead", team="town", vars={"gold": 3, "age": 0.5}, when=alarm)
    people = world.spawn_many(folk, 40 + 45 * np.arange(8), 150)
    woken, hit, killed, waving, rich, turncoat, corpse, gone = people
    corpse.health = 0
    waving.action = "wave"
    gone.vars["secret"] = 9
    run(world, 9)
    rich.vars["gold"] = -1e9 / 7
    people[:2].vars["mood"] = [1, 2]
    turncoat.team = "rebels"
    rich.team = None
    gone.remove()
    heir = world.spawn(folk, turncoat.x, 175, team="crown")
    woken.signal("wake")
    world.signal("look")
    hit.hurt(25.5, by=woken)
    killed.hurt(500, by=rich)
    moth = world.spawn(kind("moth", {"rest": {}}), 30, 30)
    moth.hurt(100, by=hit)
    heir.state = "awake"
    yield world
    run(world, 10)
    world.signal("sleep")
    waving.play("wave")
    hit.health = 95
    heir.vars["secret"] = 1
    run(world, 10)
    waving.action = None
    rich.play("bow")
    world.actors(team="town").team = "city"
    world.actors()[:2].hurt([4, 40], by=rich)
    run(world, 10)
    rich.release()
    world.actors().vars["tax"] = 0.1
    run(world, 40)


@scenario
def crowding():
    """A pack in a gap, with push levels, and some who are giving way."""
    world = tf.World(tf.Grid.from_text(["....#....", "....#....", ".........", "....#...."]), 30, seed=3)
    chase = {"chase": {"move": "chase"}}
    mark = world.spawn(kind("post", {"stand": {}}, keep_apart=True, push=2), 250, 40)
    polite = kind("polite", chase, keep_apart=True, targets="post", give_way="500ms")
    pushy = kind("pushy", chase, keep_apart=True, targets="post", push=1, radius=10, speed=75)
    world.spawn_many(polite, [90, 90, 70], [60, 100, 80])
    world.spawn_many(pushy, [30, 30], [60, 100])
    run(world, 26)
    yield world
    run(world, 30)
    mark.go_to(40, 30)
    run(world, 50)


@scenario
def drill_firing():
    """Before the shot's stage with each weapon and by the button; in mid-reload, walking, never stepped."""
    world = field(18, 12, tick_rate=15)
    soldier = trooper()
    world.spawn_many(post(), [90, 90, 90, 400], [30, 150, 270, 30])
    reloading = spawn_in(world, "guard", soldier, 30, 30)
    walking = world.spawn(soldier, 200, 350)
    walking.go_to(500, 300)
    run(world, 6)
    bomber = spawn_in(world, "bombard", soldier, 30, 150)
    run(world, 1)
    spawn_in(world, "guard", soldier, 30, 270)
    manual = world.spawn(soldier, 300, 200)
    manual.control(fire=True)
    run(world, 2)
    spawn_in(world, "guard", soldier, 350, 30)
    yield world
    run(world, 10)
    manual.control()
    reloading.state = "bombard"
    run(world, 15)
    bomber.go_to(200, 150)
    walking.play("Idle1")
    run(world, 45)


@scenario
def drill_postures():
    """Prone and afraid, crawling, just hit, webbed, deployed, wet, aloft by jet and parachute, and idling."""
    world = field(18, 12, tick_rate=15)
    soldier = trooper()
    mark = world.spawn(post(), 500, 350)
    prone, crawling, hit, webbed, deployed, wet, dropped, idle = world.spawn_many(
        soldier, 30 + 60 * np.arange(8), 40
    )
    jet = world.spawn(trooper("jet", jump_jet=True, altitude=50), 30, 300)
    prone.hurt(5, by=mark)
    crawling.hurt(5, by=mark)
    deployed.play("Deploy")
    wet.play("Tread")
    run(world, 6)
    crawling.go_to(90, 200)
    prone.state = "guard"
    world.spawn(post(), 30, 100)
    webbed.state = "webbed"
    jet.go_to(200, 300)
    dropped.play("Chute")
    run(world, 3)
    hit.hurt(5, by=mark)
    idle.play("Idle1")
    yield world
    run(world, 10)
    deployed.go_to(270, 100)
    wet.go_to(330, 90)
    run(world, 15)
    jet.target = mark
    idle.hurt(1, by=mark)
    run(world, 25)
    jet.target = None
    run(world, 30)


@scenario
def drill_deaths():
    """Lingering, dying, falling dead, killed with and without a cause just now, and in a dead man's slot."""
    world = field(18, 6, tick_rate=15)
    soldier = trooper()
    lingering, dying, burnt, shot, crushed, spared, first = world.spawn_many(
        soldier, 30 + 60 * np.arange(7), 40
    )
    jet = world.spawn(trooper("jet", jump_jet=True, altitude=60), 30, 150)
    jet.go_to(400, 150)
    lingering.hurt(500)
    first.hurt(500, cause="burn")
    run(world, 13)
    dying.hurt(500, by=spared, cause="burn")
    jet.hurt(500)
    run(world, 3)
    heir = world.spawn(soldier, 480, 40)
    burnt.hurt(500, cause="burn")
    shot.health = 0
    crushed.hurt(500, by=spared, cause="crush")
    yield world
    run(world, 10)
    heir.hurt(500)
    run(world, 10)
    spared.hurt(500, cause="burn")
    run(world, 45)


@scenario
def run_to():
    """Running, falling, about to start and at the end, among heights, bridges and occupants."""
    legend = {
        "^": {"height": 4},
        "-": {"height": 1},
        "=": {"land": "water", "bridge": True},
        "T": {"height": 4, "occupant": "ground"},
        "r": "rock",
    }
    rows = ["^^^^~~^^^^", "^T^^~~^^^^", "^^^^==^^^^", "^^^^==^^^^", "^^^^==^^^^", "....~~..--", "..r.~~..--"]
    world = tf.World(tf.Grid.from_text(rows, legend=legend), tick_rate=15, seed=2)
    dash = {"move": "run_to", "speed": 40, "gravity": 60, "stride": "200ms", "legs": 6, "fall_action": "fall"}
    runner = kind("runner", {"run": dash | {"splash": "splash", "splash_height": 2}}, radius=0)
    world.spawn(runner, 112, 176)
    world.spawn(runner, 112, 16)
    world.spawn(runner, 304, 208)
    world.spawn(kind("quitter", {"run": dash | {"legs": 1, "speed": 90}}), 16, 208)
    world.spawn("burning_man", 16, 48)
    crossing, climbing = world.spawn_many(kind("walker", {"stand": {}}, speed=50), [100, 240], [112, 208])
    crossing.go_to(280, 112)
    climbing.go_to(304, 208)
    run(world, 18)
    world.spawn(runner, 272, 48)
    yield world
    run(world, 10)
    world.shut(6, 0)
    climbing.place(160, 112)
    world.spawn("burning_man", 208, 16)
    run(world, 70)


@scenario
def own_rates():
    """Kinds slower and faster than their world, and written for other cells, between two of their ticks."""
    world = tf.World(tf.Grid.from_text(YARD, cell=24), tick_rate=40, seed=2**40 + 9)
    states = {
        "stroll": {"move": "wander", "range": 200, "when": [{"after": ["9t", "30t"], "go": "pace"}]},
        "pace": {"move": "patrol", "points": [[0, 0], [90, 0]], "when": [{"signal": "go", "go": "stroll"}]},
    }
    slow = world.spawn(kind("slow", states, tick_rate=7, cell=64, speed=110), 140, 20)
    fast = world.spawn(kind("fast", states, tick_rate=100, cell=100, speed=150), 130, 150)
    bolt = kind("bolt", {"fly": {"move": "fly", "damage": 1}}, tick_rate=90, cell=16, speed=70, radius=1)
    firing = {"free": {"move": "steer", "shot": "bolt", "reload": "3t", "muzzle": [8, 0, 4]}}
    pilot = world.spawn(kind("pilot", firing, bolt, tick_rate=9), 20, 108)
    pilot.control(fire=True)
    pilot.control()
    driven = world.spawn(kind("driven", {"stand": {}}, tick_rate=13), 270, 12)
    driven.velocity = (0, 17)
    run(world, 37)
    slow.signal("go")
    pilot.control(fire=True)
    pilot.control()
    yield world
    run(world, 20)
    fast.signal("go")
    driven.go_to(130, 80)
    run(world, 30)
    slow.velocity = (-10, 5)
    run(world, 50)


@scenario
def slots():
    """Commands for actors in reused slots, and for those that the engine made, as shots come and go."""
    world = field()
    chick = kind("chick", {"peck": {"when": [{"after": "900ms", "remove": True}]}})
    laying = {
        "sit": {"when": [{"after": "370ms", "go": "lay"}]},
        "lay": {"spawn": "chick", "when": [{"go": "sit"}]},
    }
    extras = world.spawn_many(post(), 30 + 30 * np.arange(6), 290)
    mark = world.spawn(post(), 130, 30)
    world.spawn(kind("hen", laying, chick), 380, 150)
    gun = doing("gun", "shoot", pellet(), shot="pellet", reload="230ms")
    world.spawn_many(gun, [30, 280], 30).target = mark
    extras.vars["old"] = 1
    run(world, 25)
    for index in (4, 0, 2):
        world.actors("post")[index].remove()
    yield world
    guest = kind("guest", {"stand": {}, "stroll": {"move": "wander"}}, vars={"turn": -1})
    for turn in range(10):
        pair = world.spawn_many(guest, [40 + 30 * turn, 50 + 30 * turn], [150, 220], team=f"side {turn % 3}")
        run(world, 4)
        pair[0].go_to(20, 100)
        pair[1].state = "stroll"
        pair.vars["turn"] = turn
        shot, young = world.actors("pellet")[-1], world.actors("chick")[-1]
        young.velocity = (-30, 7 * turn)
        young.target = pair[1]
        pair[0].hurt(1 + turn, by=shot)
        if turn % 3 == 0:
            shot.velocity = (10, 90)
        elif turn % 3 == 1:
            shot.remove()
        run(world, 7)
        world.actors("guest")[: 1 + turn % 3].remove()
    run(world, 5)


@scenario
def roam():
    """Walking, rising, falling, under a roof, steered, with a jump that no tick has seen, and just thrown."""
    world = hillside(water=145)
    walker = world.spawn("old_woman", 110, 109)
    world.spawn("sheep", 60, 109)
    world.spawn("sheep", 200, 20, 180)
    world.spawn("sheep", 290, 109, 180)
    world.spawn("old_woman", 322, 109)
    steered, jumping = world.spawn_many("goat", [20, 390], 109)
    steered.control((0.6, 0))
    thrown = world.spawn("old_woman", 370, 109)
    run(world, 17)
    jumping.control(use=True)
    jumping.control()
    thrown.velocity = (140, -210)
    yield world
    run(world, 20)
    steered.control((1, -1))
    walker.heading = 180
    run(world, 10)
    steered.control((-1, 0))
    jumping.place(250, 109)
    walker.action = "knit"
    run(world, 30)
    walker.velocity = (-90, -150)
    run(world, 50)


@scenario
def tumble_dig_drift():
    """Tumbling and lying still; digging in the air and in land; drifting; and hanging."""
    world = hillside(wind=35)
    crate = kind("crate", {"fall": {"move": "tumble", "bounce": 0.7}}, radius=4, height=8)
    lying, flying = world.spawn_many(crate, [300, 380], [109, 40])
    spawn_in(world, "dig", "mole", 40, 109)
    hanging = world.spawn(kind("lamp", {"hang": {"stage_every": "100ms"}}, radius=2, height=4), 250, 30)
    run(world, 24)
    flying.velocity = (260, -120)
    hopping = spawn_in(world, "dig", "mole", 200, 109)
    smoke = kind("smoke", {"rise": {"move": "drift", "rise": 25, "wind": 0.8, "scatter": 0.6}})
    world.spawn_many(smoke, [100, 110], [130, 100])
    run(world, 10)
    yield world
    run(world, 15)
    world.space.wind = -60
    lying.velocity = (120, -100)
    run(world, 30)
    hanging.place(150, 100)
    hopping.state = "walk"
    run(world, 55)


@scenario
def blast():
    """Told to go off, just killed, signalled, on a fuse, gone off but kept by its rules; shards aloft."""
    world = hillside()
    bang = {"move": "blast", "crater": 21, "damage": 30, "knock": 200, "reach": 30}
    lying = {"move": "tumble", "when": [{"signal": "fire", "go": "bang"}, {"after": "700ms", "go": "bang"}]}
    body = {"radius": 2, "height": 4}
    mine = kind("mine", {"lie": lying, "bang": bang}, death="bang", **body)
    chip = kind(
        "chip", {"fly": {"move": "tumble", "when": [{"impact": True, "go": "pop"}]}, "pop": bang}, **body
    )
    spouting = bang | {"shard": "chip", "shards": 2, "shard_speed": [150, 220], "shard_spread": 50}
    geyser = kind(
        "geyser", {"spout": spouting | {"when": [{"after": "1200ms", "go": "spout"}]}}, chip, **body
    )
    told, killed, signalled, _ = world.spawn_many(mine, [30, 90, 290, 390], 109)
    crates = world.spawn_many(kind("crate", {"lie": {"move": "tumble"}}, **body), [42, 218, 302], 109)
    world.spawn(geyser, 205, 109)
    run(world, 14)
    told.state = "bang"
    killed.hurt(200, by=crates[0])
    signalled.signal("fire")
    yield world
    run(world, 8)
    world.actors("chip")[0].velocity = (-120, -60)
    world.spawn(mine, 150, 60)
    run(world, 10)
    world.signal("fire")
    run(world, 72)


@scenario
def changed_land():
    """Craters, added soft and hard land, water and wind; and commands for the puffs that a trail leaves."""
    world = hillside()
    land = world.space
    puff = kind("puff", {"rise": {"move": "drift", "rise": 30, "when": [{"after": "80ms", "remove": True}]}})
    walk = {"move": "roam", "trail": "puff", "trail_at": [-4, 2], "at_edge": "turn"}
    world.spawn(kind("smoker", {"walk": walk}, puff, radius=3, height=5, speed=40), 30, 109)
    buried, sinking = world.spawn_many("old_woman", [220, 295], 109)
    land.carve(80, 112, 13.5)
    land.carve(285, 110, np.tri(30, 30, dtype=bool))
    land.add(260, 104, 7, hard=True)
    land.add(330, 120, np.ones((3, 30), bool))
    land.water, land.wind = 146, -22.5
    run(world, 12)
    yield world
    run(world, 6)
    land.add(buried.x, buried.y, 9)
    world.actors("puff")[0].remove()
    crate = world.spawn(kind("crate", {"fall": {"move": "tumble"}}, radius=3, height=6), 345, 60)
    run(world, 10)
    world.actors("puff")[-1].place(100, 40)
    crate.vars["worth"] = 5
    land.carve(260, 108, 16)
    land.carve(335, 115, np.ones((12, 20), bool))
    land.add(50, 100, np.ones((10, 3), bool), hard=True)
    run(world, 20)
    land.wind = 80
    land.water = int(sinking.y) - 6
    run(world, 2)
    land.water = None
    run(world, 42)


def write_fixtures():
    FOLDER.mkdir()
    summaries = {}  # test_fixtures.py opens every folder's saves, and wants these
    for name, play in SCENARIOS.items():
        game = play()
        world = next(game)
        world.save(FOLDER / f"{name}.save")
        actors = world.actors()
        summary = {"tick": world.tick, "actors": len(actors), "x": actors.x.sum()}
        summaries[name] = {"summary": summary | {"states": sorted(set(actors.state))}}
        at_the_save, recording = frame_of(world), world.record()
        next(game, None)
        recording.save(FOLDER / f"{name}.replay")
        known = {part: trace(name, recording.ticks) for part, trace in TRACES.items()}
        assert (
            known["opened"] == [at_the_save] and known["replayed"][-1]["actors"] == frame_of(world)["actors"]
        )
        text = json.dumps(known, separators=(",", ":"))
        (FOLDER / f"{name}.json.gz").write_bytes(gzip.compress(text.encode(), mtime=0))
    (FOLDER / "expected.json").write_text(json.dumps(summaries, indent=2) + "\n")


def report(name):
    for part in TRACES:
        try:
            line = first_difference(*traces(name, part))
        except tf.TickfolkError as error:
            line = f"refused: {error}"
        if line:
            yield f"{name}, {part}: {line}"


if __name__ == "__main__":
    if sys.argv[1:] == ["--write"]:
        write_fixtures()
    else:
        for name in sys.argv[1:] or SCENARIOS:
            print("\n".join(report(name)) or f"{name}: the same")
