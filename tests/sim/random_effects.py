"""Random expressions and effects, for the kinds and the commands of `random_games`."""

TEAMS = ("red", "blue", "green")
SIGNALS = ("alarm", "muster")
ZONES = ("camp", "bog")
STATUSES = ("burning", "chilled", "blessed")
CAUSES = ("burn", "shot", "blast")
SCALES = ("speed_scale", "damage_scale", "harm_scale", "cooldown_scale")
SETTABLE = (*SCALES, "health", "max_health", "heading", "gold")
READABLE = (*SETTABLE, "x", "y", "distance", "time", "on_ground")
VERBS = ("set", "add", "hurt", "heal", "knock", "status", "cure", "spawn", "signal", "event", "carve")
DID = "did "  # begins the name of an event that tells of an effect which has a recipient
MAY_SPAWN = "world.births < 3 + 20 * world.time"  # or else kinds that spawn themselves would fill the world


class EffectMaker:
    """`kinds` are what an effect may spawn."""

    def __init__(self, dice, kinds):
        self.dice, self.kinds = dice, kinds

    def who(self):
        d = self.dice
        names = ("enemy", "enemy", "ally", "anyone", d.choice(TEAMS), f"k{d.randrange(7)}")
        return d.choice(names) if d.odds(0.85) else d.sample(names, 2)

    def expression(self, other=False, depth=2):
        """With `other`, it may read the recipient."""
        d = self.dice
        party = d.one("target.", "owner.", "other." if other else "")
        if depth == 0 or d.odds(0.25):
            return d.one(
                str(d.one(0, 1, -3, 0.25, 40, 1e-300, 9e15)),
                d.choice(READABLE),
                party + d.one(*READABLE, "luck" if party else "gold"),
                d.one("world.time", "world.score", "world.unset"),
                f"{party}has({d.choice(STATUSES)!r})",
            )
        a, b, c = (self.expression(other, depth - 1) for _ in range(3))
        return d.one(
            f"({a} {d.one('+', '-', '*', '/', '//', '%', 'and', 'or')} {b})",
            f"({a} {d.one('<', '<=', '>', '>=', '==', '!=')} {b})",
            d.one(f"({a} < {b} <= {c})", f"({a} if {b} else {c})", f"(not {a})", f"-{a}"),
            f"{d.one('abs', 'floor', 'sqrt', 'sin', 'cos')}({a})",
            d.one(f"{d.one('min', 'max', 'random')}({a}, {b})", f"clamp({a}, {b}, {c})"),
            f"count({self.who()!r}, {d.one(a, 80)})",
        )

    def amount(self, *usual, other=True, most=None):
        """One of the usual numbers, or an expression."""
        if self.dice.odds(0.65):
            return self.dice.choice(usual)
        text = self.expression(other)
        return text if most is None else f"min({text}, {most})"

    def effects(self, count, depth=0):
        return [table for _ in range(count) for table in self.effect(depth)]

    def effect(self, depth):
        """A list of tables. Before the effect comes an event for the same recipients, which names its keys."""
        d = self.dice
        verb = d.one(*VERBS, "status", "status", "spawn")
        parties = ("self", "self", "target", "owner", "area", "area")
        party = d.one(*parties, *["world"] * 2 * (verb in ("set", "add", "signal", "event")))
        reach = self.area() if party == "area" else {"to": party}
        keys = self.keys(verb, party, depth)
        keys |= d.some(0.15, chance=self.amount(0.5, 1), **{"if": self.expression(other=True)})
        if party == "area" and verb in ("add", "hurt", "heal", "knock", "event"):
            keys |= d.some(0.4, falloff=True)
        tables = [reach | {"event": DID + " ".join([f"to_{party}", *reach, *keys])}]
        if verb != "spawn":
            return [*tables, reach | keys]
        tables.append({"to": "world", "add": {"births": 1}, "if": MAY_SPAWN})
        return [*tables, reach | keys | {"if": MAY_SPAWN} | ({"most": 2} if party == "area" else {})]

    def area(self):
        d = self.dice
        keys = d.some(0.3, cone=self.amount(0, 90, 360), in_sight=True, most=self.amount(0, 1, 3))
        return keys | {"to": self.who(), "within": self.amount(0, 40, 150, 400)}

    def numbers(self, party):
        d = self.dice
        names = ("score", "gold") if party == "world" else (*SETTABLE, "gold", "gold")
        names += ("luck",) * (party != "self")
        return {name: self.amount(-1, 0, 0.5, 2, 30) for name in d.sample(names, d.one(1, 1, 2))}

    def keys(self, verb, party, depth):
        d = self.dice
        match verb:
            case "set" | "add":
                return {verb: self.numbers(party)}
            case "hurt" | "heal":
                return {verb: self.amount(0, 3, 20)} | d.some(0.4, cause=d.choice(CAUSES))
            case "knock":
                return {verb: self.amount(-200, 0, 100, 900)}
            case "status":
                return self.status(depth)
            case "cure":
                return {verb: d.choice(STATUSES)}
            case "spawn":
                return self.spawn()
            case "signal" | "event":
                return {verb: d.choice(SIGNALS)} | d.some(amount=self.amount(-2, 7))
        return {verb: self.amount(0, 4, 15, most=40)}

    def status(self, depth=0):
        d = self.dice
        keys = {"status": d.choice(STATUSES)} | d.some(0.8, **{"for": d.one(d.time(), "1s")})
        keys |= d.some(0.3, **{scale: self.amount(0, 0.5, 2) for scale in SCALES})
        keys |= d.some(0.4, stacks=self.amount(1, 3, most=4))
        if depth < 2 and d.odds(0.6):
            keys |= {"every": d.time(), "do": self.effects(1, depth + 1)}
        return keys

    def spawn(self):
        d = self.dice
        return {"spawn": d.choice(self.kinds)} | d.some(
            0.4,
            count=self.amount(0, 2, 3, most=3) if d.odds(0.95) else "1e6",  # which passes the bound
            spread=self.amount(30, 360),
            aim=d.one("target", "lead", self.amount(-90, 45)),
            distance=self.amount(-20, 10, 60, 700),
            speed=self.amount(0, 150, 2000),
            team=d.choice(TEAMS),
            vars=self.numbers("target"),
            owned=d.odds(0.3),
        )
