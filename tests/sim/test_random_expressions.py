"""Random expressions, worked out by the engine and by plain Python. TICKFOLK_SEEDS=N tries the first N seeds."""

import ast
import functools
import math
import operator
import os
import random
from itertools import pairwise

import numpy as np
import pytest
from support import field, refusal, run_python

import tickfolk as tf
from tickfolk.core import angles
from tickfolk.core import constants as core
from tickfolk.sim import constants as sim
from tickfolk.sim.compile.expressions import MAX_LENGTH

SEEDS = range(int(os.environ.get("TICKFOLK_SEEDS", 2)))
CROWD = sim.LANES + 44  # so that they are worked out in two lots
LARGEST, HUGE = float(sim.MAX_VARIABLE), 1e150  # of a variable; of a product or a quotient
SIZES = (0, 0, 1, 1, 2, 3, 0.1, 0.5, 7.25, 90, 360, 1e-9, 1e-300, 5e-324, 2.0**31, 1e15, LARGEST - 1, LARGEST)
NAMES = ("a", "b", "c", "target.a", "owner.b", "target.unset", "world.w", "health", "x", "harm_scale")
ARITHMETIC, COMPARISONS = ("+", "-", "*", "/", "//", "%"), ("<", "<=", ">", ">=", "==", "!=")


def within(value, most):
    return min(max(value, -most), most)


def sine(degrees, ahead=0):
    """By the engine's table, which a test below holds to the true sine."""
    return angles.sine(math.floor(math.fmod(degrees, 360) * core.ONE + 0.5) + ahead) / (1 << core.SINE_SHIFT)


PLAIN = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Not: operator.not_,
    ast.Mult: lambda a, b: within(a * b, HUGE),
    ast.Div: lambda a, b: b and within(a / b, HUGE),
    ast.FloorDiv: lambda a, b: b and within(a // b, HUGE),
    ast.Mod: lambda a, b: b and a % b,
    ast.And: lambda a, b: a and b,
    ast.Or: lambda a, b: a or b,
    "min": min,
    "max": max,
    "abs": abs,
    "floor": math.floor,
    "sin": sine,
    "cos": lambda a: sine(a, core.QUARTER_TURN),
    "sqrt": lambda a: math.sqrt(max(a, 0)),
    "clamp": lambda a, least, most: min(max(a, least), most),
}


def plain(text):
    """The expression as a function of a dictionary of names."""

    def built(node):
        match node:
            case ast.Constant(value):
                return lambda names: float(value)
            case ast.Name() | ast.Attribute():
                return operator.itemgetter(ast.unparse(node))
            case ast.UnaryOp(op, operand):
                return applied(PLAIN[type(op)], [operand])
            case ast.BinOp():
                steps = []
                while isinstance(node, ast.BinOp):  # a long sum is too deep to recurse along
                    steps.insert(0, (PLAIN[type(node.op)], built(node.right)))
                    node = node.left
                first = built(node)
                return lambda names: functools.reduce(lambda a, s: s[0](a, s[1](names)), steps, first(names))
            case ast.BoolOp(op, parts):
                return applied(lambda *values: functools.reduce(PLAIN[type(op)], values), parts)
            case ast.Compare(left, ops, rest):
                tests = [PLAIN[type(op)] for op in ops]
                return applied(
                    lambda *v: all(t(*p) for t, p in zip(tests, pairwise(v), strict=True)), [left, *rest]
                )
            case ast.IfExp(test, body, otherwise):
                return applied(lambda c, a, b: a if c else b, [test, body, otherwise])
        return applied(PLAIN[node.func.id], node.args)

    def applied(function, nodes):
        parts = list(map(built, nodes))
        return lambda names: float(function(*[part(names) for part in parts]))

    return built(ast.parse(text, mode="eval").body)


def tree(dice, depth):
    if depth == 0 or dice.random() < 0.15:
        return dice.choice([dice.choice(NAMES), dice.choice("abc"), repr(dice.choice(SIZES))])

    def parts(*counts):
        return [tree(dice, depth - 1) for _ in range(dice.choice(counts))]

    def joined(signs, *counts):
        first, *rest = parts(*counts)
        return "(" + first + "".join(f" {dice.choice(signs)} {part}" for part in rest) + ")"

    return dice.choice(
        [
            *[lambda: joined(ARITHMETIC, 2, 2, 3)] * 5,
            lambda: joined(COMPARISONS, 2, 2, 3, 4),
            lambda: joined(("and", "or"), 2, 3),
            lambda: "({} if {} else {})".format(*parts(3)),
            lambda: f"({dice.choice(['-', '-', '+', 'not '])}{parts(1)[0]})",
            lambda: f"{dice.choice(['abs', 'floor', 'sqrt', 'sin', 'cos'])}({parts(1)[0]})",
            lambda: f"{dice.choice(['min', 'max'])}({', '.join(parts(2, 3))})",
            lambda: f"clamp({', '.join(parts(3))})",
        ]
    )()


def nest(pattern, levels):
    return functools.reduce(lambda inner, _: pattern.format(inner), range(levels), "c")


DEEP = {  # each keeps as much on the stack as it can; with the levels that fit
    "a if b > 0 else {}": sim.MAX_DEPTH - 2,
    "a if b else {}": sim.MAX_DEPTH - 1,
    "clamp(a, b, {})": sim.MAX_DEPTH - 1,
    "a - ({})": sim.MAX_DEPTH - 1,
    "a * ({})": sim.MAX_DEPTH - 1,
    "a <= ({}) != b": sim.MAX_DEPTH - 2,
    "a <= b <= ({})": (sim.MAX_DEPTH - 1) // 2,
    "c != {}": sim.MAX_DEPTH - 1,
}
LONG = ["+".join("abc" * 166), "*".join("ab" * 250), "/".join("ab" * 250), f"max({','.join('abc' * 165)})"]
EXTREMES = [*(nest(*pair) for pair in DEEP.items()), *LONG, "a*" * 12 + "a" + "+a*a" * 200]


def texts_of(seed):
    """For None, each operator alone, and the deepest and the longest expressions."""
    if seed is None:
        return [f"a {sign} b" for sign in (*ARITHMETIC, *COMPARISONS, "and", "or")] + EXTREMES
    dice = random.Random(seed)
    texts = (tree(dice, dice.randint(1, 4)) for _ in range(50))
    return [text for text in texts if len(text) < MAX_LENGTH - 100]


def crowd(seed, rules=()):
    """A world, its actors, and the names as each of them reads them."""
    dice, world = random.Random(seed or 0), field(4, 4)
    keys = {"keep_apart": False, "vars": dict.fromkeys("abc", 2), "states": {"a": {"when": list(rules)}}}
    keys["vars"] |= {f"want{i}": 0 for i in range(len(rules))}
    given = {name: [dice.choice(SIZES) * dice.choice((1, -1)) for _ in range(CROWD)] for name in "ab"}
    group = world.spawn_many(tf.make_kind("sum", keys), 20 + np.arange(CROWD) / 4, 50, vars=given)
    group[::2].vars["c"] = [dice.uniform(-400, 400) for _ in range(CROWD // 2)]
    group[::3].health, group[::5].harm_scale, world.vars["w"] = 12.5, 0.3, -1.5
    actors = list(group)
    for actor in dice.sample(actors[1:], 100):
        actor.target, actor.owner = dice.choice(actors), actors[dice.randrange(actor.id - 1)]
    a, b, c = (group.vars[name].tolist() for name in "abc")
    names = [
        {"a": a[i], "b": b[i], "c": c[i], "world.w": -1.5, "target.unset": 0.0}
        | {name: getattr(one, name) for name in ("health", "x", "harm_scale")}
        | {"target.a": a[one.target.id - 1] if one.target else 0.0}
        | {"owner.b": b[one.owner.id - 1] if one.owner else 0.0}
        for i, one in enumerate(actors)
    ]
    return world, group, names


@functools.cache
def by_python(seed):
    """For each expression, its value for each actor."""
    names = crowd(seed)[2]
    return [list(map(plain(text), names)) for text in texts_of(seed)]


def one_by_one(seed, every=1):
    """The same by an effect, which is worked out for one actor at a time and kept within a variable's range."""
    group = crowd(seed)[1][::every]
    group.do({"set": {f"result{i}": text for i, text in enumerate(texts_of(seed))}})
    return [group.vars[f"result{i}"].tolist() for i in range(len(texts_of(seed)))]


def all_at_once(seed, conditions, wanted=()):
    """For each `if`, whether it holds for each actor."""
    world, group, _ = crowd(
        seed, [{"if": text, "do": [{"event": str(i)}]} for i, text in enumerate(conditions)]
    )
    for i, values in enumerate(wanted):
        group.vars[f"want{i}"] = values
    held = np.zeros((len(conditions), CROWD), bool)
    for event in world.step():
        held[int(event.name), event.actor.id - 1] = True
    return held.tolist()


def assert_alike(seed, found, expected):
    for text, values, wanted in zip(texts_of(seed), found, expected, strict=True):
        wrong = [i for i in range(CROWD) if values[i] != wanted[i]]
        assert not wrong, (text, crowd(seed)[2][wrong[0]], values[wrong[0]], wanted[wrong[0]])


@pytest.mark.parametrize("seed", [None, *SEEDS])
def test_an_effect_gives_what_python_does(seed):
    assert_alike(seed, one_by_one(seed), np.clip(by_python(seed), -LARGEST, LARGEST).tolist())


@pytest.mark.parametrize("seed", [None, *SEEDS])
def test_a_rule_holds_for_those_of_a_crowd_for_whom_python_gives_no_zero(seed):
    assert_alike(seed, all_at_once(seed, texts_of(seed)), (np.array(by_python(seed)) != 0).tolist())


@pytest.mark.parametrize("seed", SEEDS)
def test_a_rule_gets_the_very_number_that_python_does(seed):
    """One that is too large for a variable is scaled down, by a power of two."""
    shrunk = f"* {2.0**-460!r}"
    values = np.array(by_python(seed))
    large = abs(values) > LARGEST
    conditions = [f"want{i} == {text}" for i, text in enumerate(texts_of(seed))]
    assert_alike(seed, all_at_once(seed, conditions, np.where(large, 0, values)), (~large).tolist())
    conditions = [f"{text} {shrunk} == want{i}" for i, text in enumerate(texts_of(seed))]
    assert_alike(seed, all_at_once(seed, conditions, values * 2.0**-460), np.ones_like(large).tolist())


def results(seed):
    return repr((one_by_one(seed, every=15), all_at_once(seed, texts_of(seed))))


def test_interpreted_kernels_give_the_same_bits():
    """They also check every index, so the deepest expressions are seen to fit the stack."""
    seeds = [None, *SEEDS[::10]]
    code = f"from sim.test_random_expressions import results\nfor seed in {seeds}: print(results(seed))"
    assert run_python(code, pure=tf.COMPILED).splitlines() == list(map(results, seeds))


def test_nothing_deeper_or_longer_than_those_is_allowed():
    actor = crowd(0)[1][0]
    for pattern, levels in DEEP.items():
        assert "nested over" in refusal(actor.do, {"set": {"a": nest(pattern, levels + 1)}}), pattern
    for text in LONG:
        assert "characters long" in refusal(actor.do, {"set": {"a": text + "+a" * 4}})


def test_sines_are_near_the_true_ones_and_draws_keep_between_their_ends():
    group = crowd(0)[1]
    group.do({"set": {"s": "sin(c + a)", "k": "cos(c + a)", "r": "random(a, b)"}})
    a, b, c, s, k, r = (group.vars[name] for name in "abcskr")
    turn = np.radians(np.fmod(c + a, 360))
    assert np.allclose([s, k], [np.sin(turn), np.cos(turn)], rtol=0, atol=1e-5)
    assert ((np.minimum(a, b) <= r) & (r <= np.maximum(a, b))).all()
    assert ((r != a) & (r != b)).sum() > CROWD / 2
