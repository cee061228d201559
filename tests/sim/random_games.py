"""Seeded random games: a space, kinds that mix every move, condition and effect, and commands for each tick.

A tick's commands depend only on the seed, the tick and the world, so any copy of the world gets the same ones.
"""

import functools
import random

import numpy as np
from sim.random_effects import CAUSES, SCALES, SIGNALS, TEAMS, ZONES, EffectMaker

import tickfolk as tf
from tickfolk.sim.simulation import Overrun

TICKS = 60
CROWD = 30  # the newest actors past this many are removed, since spawns may multiply
REVISIONS = 5  # of each game's kinds, for `update_kinds`

ON_GRID = (
    *("wait", "steer", "man_gun", "shoot", "strike", "fly", "blast", "engage"),
    *("walk_to", "wait_for", "pick_up", "put_down", "ware", "dash", "orbit"),
    *("wander", "go_to", "patrol", "chase", "track", "flee", "run_to"),
)
ON_TERRAIN = (*ON_GRID, "roam", "tumble", "dig", "drift")
BODILESS = ("fly", "ware", "run_to", "orbit")
CONDITIONS = (
    *("after", "every", "chance", "arrived", "no_route", "impact", "hit", "signal"),
    *("health_below", "health_above", "target_dead", "touched", "near", "sees"),
    *("nearer_than", "farther_than", "lost_for", "inside", "if", "cooldown"),
)
ENDS = {"go_to": "arrived", "walk_to": "arrived", "fly": "impact", "dash": "impact"}  # of those moves
HELD = "held "  # begins the name of an event that tells which conditions held
FLIES = "flies"  # the event of entering a state whose move is `fly`
ACTIONS = (
    *("Walk", "FireUp", "SecondaryFire", "Idle1", "Idle2", "Down", "Prone", "Crawl", "FireProne", "Up"),
    *("Deploy", "Deployed", "DeployedFire", "Undeploy", "Tread", "Swim", "Fly", "Hover", "FireFly", "Die1"),
)
LEGEND = {"1": {"height": 1}, "^": {"height": 4}, "=": {"land": "water", "bridge": True}, "r": "rock"}
LEGEND |= {"H": {"bridge": True}, "%": {"speed": 0.3}, ",": {"speed": 2.5}}
GLUT = {"status": "glut", "for": "100ms", "every": "100ms", "do": [{"spawn": "spark", "count": "1e6"}]}
RUNAWAY = {"states": {"a": {"move": "orbit", "enter": [{"spawn": "runaway", "owned": False}]}}}


class Dice(random.Random):
    def one(self, *options):
        return self.choice(options)

    def odds(self, share):
        return self.random() < share

    def some(self, share=0.6, **keys):
        return {key: value for key, value in keys.items() if self.odds(share)}

    def time(self):
        return self.one("0s", "20ms", "50ms", "100ms", "200ms", "400ms")

    def times(self):
        return self.time() if self.odds(0.6) else [self.time(), self.time()]

    def length(self):
        return self.one(0, 5, 20, 40, 80, 150, 400)

    def offset(self):
        return [self.one(-17, 0, 10, 40), self.one(0, 0, -8, 12), self.one(0, 4, 10, 40)]

    def points(self):
        return [[self.randint(-80, 80), self.randint(-80, 80)] for _ in range(self.randint(1, 3))]


class Game:
    """Even seeds are on a Grid, and odd ones on a Terrain."""

    def __init__(self, seed):
        dice = Dice(seed)
        self.seed = seed
        self.side_view = seed % 2 == 1
        self.tick_rate = dice.one(15, 30, 50, 60)
        self.space = terrain(dice) if self.side_view else grid(dice)
        self.waypoints = None
        if not self.side_view and dice.odds(0.4):
            self.waypoints = tf.Waypoints(
                [self.point(dice) for _ in range(8)], link_range=dice.one(120, 1000)
            )
        self.kinds = {}
        for number in range(7):
            keys = KindMaker(dice, self.side_view, list(self.kinds)).kind(number, seed // 2 * 5 + number - 2)
            self.kinds[f"k{number}"] = tf.make_kind(f"k{number}", keys, kinds=list(self.kinds.values()))
        self.revision = functools.cache(self._revision)

    def start(self):
        return tf.World(self.space, self.tick_rate, self.seed, waypoints=self.waypoints)

    def _revision(self, nth):
        """One of the kinds with wholly new rules, or extended with other units and another first move."""
        dice = Dice(f"{self.seed} revision {nth}")
        number = dice.randrange(7)
        name, maker = f"k{number}", KindMaker(dice, self.side_view, list(self.kinds)[:number])
        keys = maker.kind(number)
        if dice.odds(0.4):
            keys = {"extends": name, "tick_rate": dice.one(10, 25, 60, 120), "vars": {"luck": 7}}
            keys |= maker.body() | dice.some(states={"s0": {"move": dice.one("dash", "steer", "wait")}})
        return tf.make_kind(name, keys, kinds=list(self.kinds.values()))

    @functools.cached_property
    def strangers(self):
        """Actors of a world with another rate and cell, who have statuses and numbers of their own."""
        dice = Dice(f"{self.seed} strangers")
        space = self.space if self.side_view else tf.Grid(np.zeros((10, 12), bool), 40)
        world = tf.World(space, dice.one(20, 60, 144), self.seed + 1)
        maker = EffectMaker(dice, list(self.kinds.values()))
        for kind in [*self.kinds.values(), self.revision(0)]:
            accepted(functools.partial(world.spawn, kind, *self.point(dice), team=dice.one(None, "grey")))
        step(world)
        for actor in list(world.actors())[:CROWD]:
            accepted(functools.partial(actor.do, maker.status(), maker.status(), *maker.effects(1)))
        return list(world.actors())

    def point(self, dice):
        """On a Terrain, mostly near the ground."""
        if self.side_view and dice.odds(0.6):
            x = dice.uniform(0, self.space.width)
            ground = self.space.ray((x, 0), (x, self.space.height))
            return x, ground[1] - 1 if ground else 50
        return dice.uniform(-4, self.space.width + 4), dice.uniform(-4, self.space.height + 4)

    def commands(self, world, timeline=0):
        """Yields the tick's commands as functions. Call each before taking the next; the world may refuse it."""
        dice = Dice(f"{self.seed} {world.tick} {timeline}")
        for kind in self.kinds.values() if world.tick == 0 else ():
            yield functools.partial(world.spawn, kind, *self.point(dice), team=dice.choice(TEAMS))
        if len(world.actors()) > CROWD:
            yield world.actors()[CROWD:].remove
        for _ in range(min(14 - len(world.actors()), 14 if world.tick == 0 else 1)):
            yield dice.choice(self._spawns(dice, world))
        if world.tick == 0:
            yield lambda: world.zones.update(camp=(0, 0, self.space.width / 2, self.space.height))
        for _ in range(dice.one(0, 1, 2, 3, 5)):
            if dice.odds(0.3) or not len(world.actors()):
                yield dice.choice(self._for_world(dice, world))
            else:
                yield dice.choice(self._for_actors(dice, world))

    def play(self, world, ticks=1, timeline=0):
        """Returns the last tick's events."""
        for _ in range(ticks):
            for command in self.commands(world, timeline):
                accepted(command)
            events = step(world)
        return events

    def _spawns(self, dice, world):
        kind, team = dice.choice(list(self.kinds.values())), dice.one(None, *TEAMS)
        x, y = self.point(dice)
        heading = dice.one(0, 180, dice.uniform(0, 360))
        xs = [x + dice.one(0, 10, 30) * i for i in range(dice.randint(0, 3))]
        more = dice.some(
            0.25,
            owner=dice.choice([None, *world.actors()[:3]]),
            velocity=(dice.one(0, -90, 600), dice.one(0, 200)),
            vars={dice.one("gold", "luck", "max_health", "health", *SCALES): dice.one(0, 0.5, 40)},
        )
        return [
            lambda: world.spawn(kind, x, y, heading, team=team, **more),
            lambda: world.spawn_many(kind, xs, y, heading, team=team, **more),
        ]

    def _for_world(self, dice, world):
        """With those for the other space, which are refused."""
        x, y = self.point(dice)
        cell = dice.randrange(12), dice.randrange(10)
        shape = dice.one(3, 12, 30, np.ones((dice.randint(1, 40), dice.randint(1, 40)), bool))
        kind = dice.choice(list(self.kinds.values()))
        commands = [
            *self._spawns(dice, world),
            lambda: world.signal(dice.choice(SIGNALS)),
            lambda: world.shut(*cell),
            lambda: world.open(*cell),
            lambda: world.near(x, y, 60).hurt(5),
            lambda: world.inside(x, y, 80, 80).release(),
            lambda: world.predict(kind, x, y, ticks=4),
            lambda: self._detour(dice, world),
            lambda: world.vars.__setitem__(dice.one("score", f"tally{world.tick}"), x + world.random()),
            lambda: world.zones.__setitem__(dice.choice(ZONES), [(x, y, 90, 90), [(0, 0), (x, 0), (x, y)]]),
            lambda: world.zones.pop("bog", None),
            lambda: world.spawn(tf.make_kind("runaway", RUNAWAY), x, y) if dice.odds(0.3) else world.random(),
            *[lambda: world.adopt(dice.choice(self.strangers or [None]), x, y)] * 2,
            *[lambda: world.update_kinds(*map(self.revision, dice.sample(range(REVISIONS), 2)))] * 2,
            lambda: world.update_kinds(dice.one(kind, self.revision(dice.randrange(REVISIONS)))),
        ]
        if self.side_view:
            commands += [
                lambda: world.space.carve(x, y, shape),
                lambda: world.space.add(x, y, shape, hard=dice.odds(0.3)),
                lambda: setattr(world.space, "water", dice.one(None, 130, 170, 190)),
                lambda: (world.aim(kind, (x, y), (y, x)), world.path((x, y), (y, x), kind)),
                lambda: setattr(world.space, "wind", dice.uniform(-200, 200)),
            ]
        return commands

    def _detour(self, dice, world):
        """Visit another future, and come back."""
        before, start = world.snapshot(), world.tick
        for _ in range(2):
            accepted(dice.choice(self._for_world(dice, world)))
            if len(world.actors()):
                accepted(dice.choice(self._for_actors(dice, world)))
            step(world)
        world.restore(before)
        assert world.tick == start

    def _for_actors(self, dice, world):
        everyone = world.actors()
        one, other = (everyone[dice.randrange(len(everyone))] for _ in range(2))
        who = dice.one(one, one, world.actors(one.kind), everyone[dice.randrange(3) :: 3])
        x, y = self.point(dice)
        axes = dice.some(0.3, forward=dice.one(-1, 1), turn=dice.one(-1, 0.5), tilt=dice.one(-1, 1), aim=x)
        keys = {"move": (dice.one(-1, 0, 1), dice.one(-1, 0, 0, 1)), **axes} if dice.odds(0.6) else {}
        states = kind_of(one).states
        maker = EffectMaker(dice, [*self.kinds.values(), one.kind])

        def setter(name, value):
            return lambda: setattr(who, name, value)

        return [
            lambda: who.go_to(x, y, nearest=x % 2 < 1, formation=y % 2 < 1),
            lambda: who.place(x, y),
            lambda: who.place(other.x + dice.one(0, 12), other.y),
            lambda: who.release(),
            lambda: who.play(dice.choice(ACTIONS)),
            lambda: who.signal(dice.choice(SIGNALS)),
            lambda: who.hurt(dice.one(0, 10, 500), dice.one(None, other), cause=dice.one(None, "burn")),
            lambda: who.patrol(dice.one(None, [self.point(dice), (x, y)])),
            lambda: who.control(**keys, fire=dice.odds(0.5), use=dice.odds(0.2)),
            lambda: everyone.control(**keys, fire=True),
            lambda: everyone.control(),
            lambda: who.vars.__setitem__(dice.one("gold", "luck"), x),
            lambda: one.remove(),
            lambda: one.predict(4),
            lambda: (one.route, who.velocity, who.target, who.on_ground, who.box, one.bands),
            setter("velocity", (dice.one(0, -90, 300, 2000), dice.one(0, 60, -400))),
            setter("heading", dice.uniform(-360, 360)),
            setter("health", dice.one(0, 20, 200)),
            setter("action", dice.one(None, "dance", "Walk")),
            setter("team", dice.one(None, *TEAMS)),
            setter("target", dice.one(None, other, other)),
            setter("state", dice.choice(states)),
            setter("owner", dice.one(None, other, other)),
            setter(dice.one("max_health", *SCALES), dice.one(0, 0.3, 2, 1e6)),
            lambda: who.knock(dice.one(0, -90, 300, 5000), dice.one(0, 60, -400)),
            *[lambda: who.do(*maker.effects(dice.one(1, 2)))] * 4,
            lambda: who.do(dice.one(maker.status(), maker.status(), GLUT)),
            lambda: self._novel_statuses(dice, who),
            *[lambda: self._volley(dice, one, other)] * 2,
        ]

    def _novel_statuses(self, dice, who):
        """Each has effects that the world has never seen. Now and then there are enough for it to clear up."""
        pulses = ([{"add": {"gold": dice.random()}}] for _ in range(70 if dice.odds(0.1) else 2))
        who.do(
            *({"status": dice.one("new", "newer"), "for": "1s", "every": "50ms", "do": do} for do in pulses)
        )

    def _volley(self, dice, one, other):
        one.target = other
        one.do(
            {
                "spawn": self.kinds["k0"],
                "count": 3,
                "spread": 20,
                "aim": "target",
                "speed": dice.one(300, 3000),
            }
        )


def accepted(command):
    """One that passes a bound is carried out too."""
    try:
        command()
    except tf.TickfolkError as error:
        return isinstance(error, Overrun)
    return True


def step(world):
    """The tick's events, or None if it passed a bound."""
    try:
        return world.step()
    except Overrun:
        return None


def kind_of(actor):
    """Kinds of one name may differ, once some have been updated."""
    s = actor._simulation
    return s.compiler.kinds[s.actors.kind[actor._slot]].kind


def grid(dice):
    tiles = "." * dice.one(12, 30) + "##+~r" + dice.one("", "111", "11^=", "1^^^HH=") + dice.one("", "%%,,")
    rows = ["".join(dice.choices(tiles, k=12)) for _ in range(10)]
    made = tf.Grid.from_text(rows, cell=dice.one(16, 24.5, 32, 32), legend=LEGEND)
    return made.replace(heights_block=dice.odds(0.5))


def terrain(dice):
    """Hills, with slabs, thin walls, holes, platforms and ladders."""
    tops = np.interp(np.arange(320), np.arange(0, 321, 40), [dice.one(110, 140, 150, 150) for _ in range(9)])
    solid = np.arange(200)[:, None] >= tops.round()
    hard = np.zeros_like(solid)
    for _ in range(dice.randint(0, 8)):
        x, y, wide, tall = (
            dice.randrange(320),
            dice.randrange(60, 200),
            dice.one(1, 8, 50),
            dice.one(1, 8, 50),
        )
        solid[y : y + tall, x : x + wide] = filled = dice.odds(0.7)
        hard[y : y + tall, x : x + wide] = filled and dice.odds(0.3)
    platforms, ladders = np.zeros((2, *solid.shape), bool)
    for marks, wide, tall in [(platforms, 60, 3), (ladders, 10, 70)] * dice.one(2, 0, 4):
        x, y = dice.randrange(320), dice.randrange(60, 140)
        marks[y : y + tall, x : x + wide] = True
    return tf.Terrain(
        solid,
        hard,
        platforms=platforms,
        ladders=ladders,
        water=dice.one(None, 145, 190),
        wind=dice.one(0, -60, 150),
    )


class KindMaker:
    """Makes the keys of one kind, which may shoot and spawn the `earlier` ones. Its effects also spawn itself."""

    def __init__(self, dice, side_view, earlier):
        self.dice, self.side_view, self.earlier = dice, side_view, earlier

    def kind(self, number, turn=None):
        """The first starts as a shot, and the second as a ware. The others get a move and a condition by `turn`."""
        d = self.dice
        self.maker = EffectMaker(d, [*self.earlier, f"k{number}", f"k{number}"])
        drilled, works = number > 1 and d.odds(0.3), number > 1 and d.odds(0.3)
        allowed = ON_TERRAIN if self.side_view else ON_GRID
        first = (
            ("fly", "ware")[number]
            if number < 2
            else None
            if turn is None
            else allowed[-1 - turn % len(allowed)]
        )
        drilled = first == "engage" or (drilled and first not in BODILESS)
        moves = [
            move
            for move in allowed
            if (move not in BODILESS if drilled else move != "engage")
            and (self.earlier or move not in ("shoot", "man_gun"))
        ]
        chosen = d.choices(moves + ["engage"] * 5 * drilled, k=d.randint(1, 4))
        chosen[0] = first or chosen[0]
        self.names = [f"s{i}" for i in range(len(chosen))]
        self.goals = self.names + ["job"] * works
        states = {name: self.state(move, drilled) for name, move in zip(self.names, chosen, strict=True)}
        if number >= 2 and turn is not None:
            name = CONDITIONS[turn % len(CONDITIONS)]
            witness = {name: self.condition(name), "do": [{"event": HELD + name}]}
            states["s0"]["when"].insert(0, witness if witness[name] is not False else witness | {name: True})
        keys = self.body() | {"when": self.rules(d.one(0, 0, 1)), "vars": {"gold": d.one(0, 3)}}
        if drilled or d.odds(0.4):
            states["dead"] = d.one({}, {"passable": True}, states[self.names[-1]])
            keys["death"] = "dead"
        if drilled:
            keys["drill"] = self.drill()
        if works:
            keys |= {"work": {"job": self.work()}, "start": d.one("s0", "job", "job")}
        return keys | {"states": states}

    def body(self):
        d = self.dice
        keys = d.some(
            health=d.one(1, 30, 500),
            speed=d.one(0, 40, 150, 400, 2000),
            radius=d.one(0, 1, 3.5, 6, 12, 20),
            height=d.one(0, 3, 12, 50),
            team=d.choice(TEAMS),
        )
        keys |= d.some(
            0.3,
            tick_rate=d.one(15, 25, 50, 100),
            turn_speed=d.one(0, 90, 720),
            keep_apart=False,
            push=d.randint(-2, 2),
            give_way=d.time(),
            targets=self.who(),
            harm={d.choice(CAUSES): d.one(0, 0.5, 3)},
        )
        if self.side_view:
            keys |= d.some(jump_height=d.one(10, 40), solid=d.one(False, True, "top"))
            return keys | d.some(0.2, gravity=d.one(0, 300, 3000), climb=d.one(0, 9), cell=d.one(24, 64))
        crosses = d.one(["water"], ["wall"], ["water", "wall"])
        on_grid = d.some(0.2, cell=d.one(24, 64), crosses=crosses, drives=True) | d.some(0.12, blocks=True)
        return keys | on_grid

    def who(self):
        return self.maker.who()

    def effects(self, *keys, share):
        """Some of these keys, each with a list of effects."""
        return {key: self.maker.effects(self.dice.one(1, 1, 2)) for key in keys if self.dice.odds(share)}

    def others(self, *keys, share=0.6):
        """Some of these keys, each naming a kind."""
        return self.dice.some(share, **{key: self.dice.choice(self.earlier) for key in keys if self.earlier})

    def rules(self, count):
        return [self.rule() for _ in range(count)]

    def rule(self, *names):
        """Over half of the rules have an event that names their conditions."""
        d = self.dice
        rule = {name: self.condition(name) for name in names or d.sample(CONDITIONS, d.one(1, 1, 1, 2, 3))}
        event = HELD + " ".join(name for name, value in rule.items() if value is not False)
        if rule.keys() & {"sees", "near", "lost_for"}:
            rule |= d.some(within=d.length())
        if "no_route" in rule:
            rule["stuck"] = False  # no game is long enough for anyone to be
        if self.side_view and "impact" in rule:
            rule |= d.some(0.3, landed=d.odds(0.5), crushed=False)
        if rule.keys() & {"sees", "lost_for"}:
            rule |= d.some(0.3, cone=d.one(0, 90, 200))
        if d.odds(0.25):
            rule |= d.some(0.7, cooldown=d.one("100ms", "400ms"))
            return rule | {"do": [{"event": event}, *self.maker.effects(d.one(1, 2))]}
        if d.odds(0.6):
            rule["do"] = [{"event": event}, *self.maker.effects(d.odds(0.2))]
        if d.odds(0.05):
            return rule | {"remove": True}
        weights = {goal: d.one(0, 1, 2.5) for goal in self.goals} | {"s0": 1}
        return rule | {"go": weights if d.odds(0.1) else d.choice(self.goals)}

    def condition(self, name):
        d = self.dice
        match name:
            case "after":
                return d.times()
            case "inside":
                return d.one("camp", *ZONES)
            case "if":
                return " and ".join(
                    d.one("", "not ") + self.maker.expression() for _ in range(d.one(1, 1, 2))
                )
            case "every" | "lost_for" | "cooldown":
                return d.time()
            case "chance":
                return d.one(0.02, 0.3)
            case "signal":
                return d.choice(SIGNALS)
            case "health_below" | "health_above":
                return d.one(25, 100)
            case "touched" | "near" | "sees":
                return self.who()
            case "nearer_than" | "farther_than":
                return d.length()
        return d.odds(0.9)

    def state(self, move, drilled):
        d = self.dice
        keys = d.some(
            0.15, speed=d.one(0, 100, 900), passable=True, interruptible=False, stage_every=d.time()
        )
        keys |= {"hidden": True} if "stage_every" in keys else {}
        keys |= d.some(0.2, action=d.choice(ACTIONS), event="entered") | self.others("spawn", share=0.08)
        keys |= d.some(0.1, speed=f"{d.one(0, 100)} + {self.maker.expression()}")
        keys |= self.effects("enter", "exit", share=0.15)
        if move == "fly":
            keys["enter"] = [{"event": FLIES}, *keys.get("enter", ())]
        rules = self.rules(d.one(0, 1, 2, 3))
        if move in ENDS and d.odds(0.5):
            rules.insert(0, self.rule(ENDS[move]))
        return {"move": move, **keys, **self.settings(move), "when": rules}

    def settings(self, move):
        d = self.dice
        shot = {"shot": d.one("k0", "k0", d.choice(self.earlier))} if self.earlier else {}
        gun = d.some(muzzle=d.offset(), reload=d.time())
        fall = d.some(0.3, gravity=d.one(0, 2000), top_speed=200, bounce=1, friction=0.5, turn_chance=0.5)
        fall |= self.others("splash", share=0.2)
        places = d.points()
        errand = d.some(place=d.randrange(len(places)), within=d.length()) | {"places": places}
        match move:
            case "wander":
                return d.some(range=d.length(), leash=d.length(), rest=d.times())
            case "go_to":
                return d.some(
                    to=d.one("home", "last_seen", "ordered", [d.length(), d.length()]), nearest=True
                )
            case "patrol":
                return d.some(points=places, back_and_forth=True, rest=d.times())
            case "chase":
                return d.some(stop_at=d.length(), nearest=True)
            case "track":
                return d.some(reached_within=d.length())
            case "flee":
                return d.some(dash=d.length())
            case "steer":
                feel = (
                    d.some(0.4, air_jumps=2, acceleration=d.one(50, 1e6), air_control=0)
                    if self.side_view
                    else {}
                )
                return d.some(**shot, automatic=True, turn_speed=360) | gun | feel
            case "man_gun":
                seat = d.some(seat=d.offset(), rearm_beyond=d.length(), aim_speed=300, pan=[-180, 180])
                return shot | gun | seat
            case "shoot":
                return shot | gun | d.some(aim_within=d.one(0, 30), lead=True)
            case "strike":
                return {"damage": self.maker.amount(0, 5, 60)} | d.some(delay=d.time(), reach=d.length())
            case "fly":
                odd = d.some(0.3, harmless_within=d.length(), passes_lower=True, wall_height=d.one(0, 20))
                odd |= d.some(
                    0.4, homing=d.one(90, 2000), bounces=d.one(1, 20), cause="burn", lifetime=d.time()
                )
                odd |= d.some(hits=d.one("enemy", self.who()), pierce=d.one(1, 3, 50))
                odd |= d.some(gravity=d.one(0, 900), wind=2) if self.side_view else {}
                return d.some(damage=self.maker.amount(5, 60)) | odd | self.effects("on_hit", share=0.5)
            case "orbit":
                return d.some(distance=self.maker.amount(0, 30, 200, other=False), turn=d.one(0, -90, 2000))
            case "walk_to":
                return errand
            case "wait_for":
                return errand | self.others("ware", share=0.2)
            case "pick_up":
                return d.some(within=d.length()) | self.others("ware", share=0.2)
            case "put_down":
                return d.some(0.3, use_up=True)
            case "engage":
                return d.some(0.3, second_weapon=True)
            case "run_to":
                keys = d.some(land=d.one("water", "rock"), legs=d.one(0, 2, 8), bias=3, grain=1, climb=5)
                keys |= {"land": "water"} if self.side_view else {}
                return keys | d.some(stride=d.time(), fall_action="fall") | self.others("splash")
            case "roam":
                keys = d.some(
                    climb=d.one(0, 12), drop=d.one(0, 9), far_probe=[20, 6], close_probe=[4, 8], roof=9
                )
                keys |= d.some(at_edge=d.one("leap", "hop", "turn"), at_wall=d.one("leap", "stop"))
                return (
                    keys | fall | d.some(0.3, steered=True, face_drift=True) | self.others("trail", share=0.1)
                )
            case "tumble":
                return fall | d.some(rest_below=d.one(0, 30), wind=1, hits=self.who())
            case "dig":
                return fall | d.some(tunnel=d.one(4, 30), jump_angle=d.one(0, 120))
            case "drift":
                return d.some(rise=d.one(10, 200), wind=0.5, scatter=0.5)
            case "blast":
                keys = d.some(
                    crater=d.one(8, 40),
                    damage=self.maker.amount(10, 80),
                    reach=d.length(),
                    knock=d.one(100, 900),
                )
                return keys | d.some(shards=d.one(0, 3), shard_spread=360) | self.others("shard", share=0.3)
        return {}

    def drill(self):
        d = self.dice

        def action():
            keys = d.some(0.15, locked=True, loops=True, then=d.choice(ACTIONS), face=90, random_start=True)
            keys |= d.some(0.1, from_height=20, on_landing=d.choice(ACTIONS))
            return keys | {"count": d.one(0, 1, 3, 3), "delay": d.time(), "shot_stage": d.one(0, 0, 1)}

        def weapon():
            keys = {"damage": d.one(0, 5, 60), "range": d.one(40, 150, 400), "reload": d.time()}
            return keys | d.some(muzzle=d.offset(), cause="burn") | self.others("shot", "impact", share=0.3)

        actions = {name: action() for name in ACTIONS} | {"Ready": {"count": 1}}
        actions["Die1"] |= d.some(then="removed")
        deaths = [
            {"cause": "burn", "leaves": d.sample(self.earlier, 2)},
            {"posture": d.one("prone", "flying", "wet")},
            {"action": "Die1", "linger": d.time()},
        ]
        keys = d.some(fear="400ms", prone_fear="100ms", ducks_moving=True, prone_speed=20, idle=d.times())
        keys |= {} if self.side_view else d.some(0.3, jump_jet=True, altitude=d.one(10, 60))
        keys |= {"weapon": weapon(), "second_weapon": weapon(), "deaths": d.sample(deaths, d.randint(0, 3))}
        return keys | {"actions": actions}

    def work(self):
        d = self.dice
        places = d.points()

        def step():
            place = d.one("home", d.randrange(len(places)))
            return d.one(
                {"walk_to": place} | d.some(0.3, within=d.length(), speed=300),
                {"work": "Idle1", "for": d.times()} | self.others("spawn", share=0.3),
                {"pick_up": True, "for": d.times(), "within": d.one(40, 400)},
                {"put_down": True, "for": d.times()} | d.some(0.3, use_up=True),
                {"wait": d.times()},
                {"wait_for": place, "for": d.times()},
            ) | {"action": d.choice(ACTIONS)}

        steps = [{"pick_up": True, "for": d.time(), "within": 400, "action": "Down"}] * d.odds(0.5)
        steps += [step() for _ in range(d.randint(1, 4))]
        return {"places": places, "steps": steps} | d.some(0.3, next="s0", otherwise="s0", when=self.rules(1))


game_of = functools.lru_cache(32)(Game)


def hashes(seed):
    """The hash and the events of each tick, as text."""
    game = game_of(seed)
    world = game.start()
    return [f"{told(game.play(world))} {world.hash()}" for _ in range(TICKS)]


def told(events):
    if events is None:
        return "overrun"
    return [(e.name, e.actor.id, e.other and e.other.id, e.x, e.y, e.amount, e.reason) for e in events]
