"""Parses an expression to instructions for a stack machine. Python only reads it; nothing here runs it."""

from __future__ import annotations

import ast
import warnings
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from tickfolk.core.errors import suggest
from tickfolk.sim import constants as sim

MAX_LENGTH = 1000

_OPERATORS: dict[type, int] = {
    ast.Add: sim.OP_ADD,
    ast.Sub: sim.OP_SUBTRACT,
    ast.Mult: sim.OP_MULTIPLY,
    ast.Div: sim.OP_DIVIDE,
    ast.FloorDiv: sim.OP_FLOOR_DIVIDE,
    ast.Mod: sim.OP_MODULO,
    ast.And: sim.OP_AND,
    ast.Or: sim.OP_OR,
    ast.Lt: sim.OP_LESS,
    ast.LtE: sim.OP_AT_MOST,
    ast.Gt: sim.OP_MORE,
    ast.GtE: sim.OP_AT_LEAST,
    ast.Eq: sim.OP_EQUAL,
    ast.NotEq: sim.OP_UNEQUAL,
    ast.USub: sim.OP_NEGATE,
    ast.Not: sim.OP_NOT,
}
_OF_ONE = {
    "abs": sim.OP_ABS,
    "floor": sim.OP_FLOOR,
    "sqrt": sim.OP_SQRT,
    "sin": sim.OP_SIN,
    "cos": sim.OP_COS,
}
_CALLS = {
    **{name: f"{name}(a)" for name in _OF_ONE},
    "min": "min(a, b)",
    "max": "max(a, b)",
    "clamp": "clamp(a, least, most)",
    "random": "random(least, most)",
    "has": 'has("status")',
    "count": 'count("who", within)',
}
_STAND_INS = {"round": "Write floor(a + 0.5).", "ceil": "Write -floor(-a).", "int": "Did you mean 'floor'?"}
_SLIPS = {"&&": "and", "||": "or", "!": "not", "?": "a if c else b", "=": "=="}


class Instruction(NamedTuple):
    """`operand` is a constant, the name of a number or a status, or a who. `column` counts from 1."""

    op: int
    operand: float | str | tuple[str, ...] = 0
    party: int = sim.SELF
    column: int = 0


class Fault(Exception):
    def __init__(self, column: int, message: str) -> None:
        self.column, self.message = column, message


@lru_cache(1024)
def parse(text: str) -> tuple[Instruction, ...]:
    """Raises a Fault."""
    source = _Source(text)
    return tuple(source.emit(source.tree, 1))


def conjuncts(text: str) -> list[str]:
    """The parts of `a and b`, so that each is worked out only for those who pass the one before."""
    source = _Source(text)
    if isinstance(source.tree, ast.BoolOp) and isinstance(source.tree.op, ast.And):
        return [ast.get_source_segment(source.text, part) or "" for part in source.tree.values]
    return [source.text]


class _Source:
    def __init__(self, text: str) -> None:
        if len(text) > MAX_LENGTH:
            raise Fault(MAX_LENGTH, f"It is over {MAX_LENGTH:,} characters long. Keep a part in a variable.")
        self.indent = len(text) - len(text.lstrip())
        self.text = "".join(" " if character.isspace() else character for character in text.strip())
        if "#" in self.text and self.text.count('"', 0, self.text.index("#")) % 2 == 0:
            raise Fault(
                text.index("#") + 1, "An expression has no comments. Put this one outside the quotes."
            )
        try:
            with warnings.catch_warnings(action="ignore"):
                self.tree = ast.parse(self.text, mode="eval").body
        except SyntaxError as error:
            place = max(min(error.offset or len(self.text), len(self.text)), 1)
            near = self.text[max(place - 2, 0) : place + 1]
            cure = next((f"Write `{new}`." for old, new in _SLIPS.items() if old in near), None)
            cure = cure or "Look for a missing operator, number or bracket."
            raise Fault(self.indent + place, f"This cannot be read. {cure}") from None
        except (ValueError, RecursionError, MemoryError):
            raise Fault(1, "This cannot be read. Write it more plainly.") from None

    def column(self, node: ast.expr) -> int:
        return self.indent + len(self.text.encode()[: node.col_offset].decode()) + 1

    def emit(self, node: ast.expr, depth: int) -> Iterator[Instruction]:
        if depth > sim.MAX_DEPTH:
            raise Fault(
                self.column(node), f"It is nested over {sim.MAX_DEPTH} deep. Keep a part in a variable."
            )
        depth += 1
        match node:
            case ast.Constant(value=int() | float() as value):
                if abs(value) > sim.MAX_VARIABLE:
                    raise Fault(
                        self.column(node), f"This number is too large. Keep within {sim.MAX_VARIABLE:,}."
                    )
                yield Instruction(sim.OP_CONSTANT, float(value))
            case ast.Name(id="true" | "false" as name):  # as TOML spells them
                yield Instruction(sim.OP_CONSTANT, float(name == "true"))
            case ast.Name(id=name):
                yield Instruction(sim.OP_READ, name, sim.SELF, self.column(node))
            case ast.Attribute(value=party, attr=name):
                yield Instruction(sim.OP_READ, name, self.party(party), self.column(node))
            case ast.UnaryOp(op=ast.USub() | ast.Not() | ast.UAdd() as op):
                yield from self.emit(node.operand, depth)
                if not isinstance(op, ast.UAdd):
                    yield Instruction(_OPERATORS[type(op)])
            case ast.BinOp():
                yield from self.arithmetic(node, depth)
            case ast.BoolOp():
                yield from self.folded(node.values, _OPERATORS[type(node.op)], depth)
            case ast.Compare():
                yield from self.comparison(node, depth)
            case ast.IfExp():
                for part in (node.test, node.body, node.orelse):
                    yield from self.emit(part, depth)
                yield Instruction(sim.OP_CHOOSE)
            case ast.Call(keywords=[]):
                yield from self.call(node, depth)
            case _:
                raise Fault(
                    self.column(node),
                    "An expression has only numbers, names, + - * / // %, comparisons, and, or, not, "
                    f"`a if c else b`, and the functions {', '.join(_CALLS)}.",
                )

    def operator(self, op: ast.AST, node: ast.expr) -> Instruction:
        if type(op) not in _OPERATORS:
            cure = "Multiply it out, or use sqrt." if isinstance(op, ast.Pow | ast.BitXor) else ""
            cure = cure or "Use + - * / // % < <= > >= == != and or not."
            raise Fault(self.column(node), f"There is no such operator. {cure}")
        return Instruction(_OPERATORS[type(op)])

    def arithmetic(self, node: ast.expr, depth: int) -> Iterator[Instruction]:
        """A long sum leans to the left, which does not count as nesting."""
        steps = []
        while isinstance(node, ast.BinOp):
            steps.append(node)
            node = node.left
        yield from self.emit(node, depth)
        for step in reversed(steps):
            yield from self.emit(step.right, depth)
            yield self.operator(step.op, step)

    def folded(self, parts: list[ast.expr], op: int, depth: int) -> Iterator[Instruction]:
        for i, part in enumerate(parts):
            yield from self.emit(part, depth)
            yield from [Instruction(op)] * (i > 0)

    def comparison(self, node: ast.Compare, depth: int) -> Iterator[Instruction]:
        """In a chain each middle value is worked out once, and tucked beneath the result for the next link."""
        yield from self.emit(node.left, depth)
        for i, (op, right) in enumerate(zip(node.ops, node.comparators, strict=True)):
            more = i + 1 < len(node.ops)
            yield from self.emit(right, depth + i)
            yield from [Instruction(sim.OP_TUCK)] * more
            yield self.operator(op, node)
            yield from [Instruction(sim.OP_SWAP)] * more
        yield from [Instruction(sim.OP_AND)] * (len(node.ops) - 1)

    def party(self, node: ast.expr) -> int:
        if not isinstance(node, ast.Name) or node.id not in sim.PARTIES:
            advice = suggest(getattr(node, "id", ""), sim.PARTIES[1:])
            raise Fault(self.column(node), f"This cannot stand before a dot. {advice}")
        return sim.PARTIES.index(node.id)

    def call(self, node: ast.Call, depth: int) -> Iterator[Instruction]:
        name, party, column = getattr(node.func, "id", ""), sim.SELF, self.column(node)
        if isinstance(node.func, ast.Attribute):
            name, party = node.func.attr, self.party(node.func.value)
            if name != "has" or party == sim.WORLD:
                raise Fault(column, 'Only `has` may follow an actor, as in target.has("poison").')
        match name, node.args:
            case "has", [ast.Constant(value=str() as status)] if _is_name(status):
                yield Instruction(sim.OP_HAS, status, party, column)
            case "count", [who, within] if names := _names_in(who):
                yield from self.emit(within, depth)
                yield Instruction(sim.OP_COUNT, names, party, column)
            case "min" | "max", [_, _, *_]:
                yield from self.folded(node.args, sim.OP_MIN if name == "min" else sim.OP_MAX, depth)
            case "random", [_, _]:
                yield from self.folded(node.args, sim.OP_RANDOM, depth)
            case "clamp", [value, least, most]:
                yield from self.folded([value, least], sim.OP_MAX, depth)
                yield from self.emit(most, depth)
                yield Instruction(sim.OP_MIN)
            case _, [value] if name in _OF_ONE:
                yield from self.emit(value, depth)
                yield Instruction(_OF_ONE[name])
            case _ if name in _CALLS:
                raise Fault(column, f"These are not the arguments of `{name}`. Write {_CALLS[name]}.")
            case _:
                raise Fault(
                    column, f"There is no function {name!r}. {_STAND_INS.get(name) or suggest(name, _CALLS)}"
                )


def _is_name(text: object) -> bool:
    return isinstance(text, str) and text != "" and text.isprintable()


def _names_in(node: ast.expr) -> tuple[str, ...]:
    """Of a who; none if it is not one."""
    parts = node.elts if isinstance(node, ast.List | ast.Tuple) else [node]
    names = tuple(
        str(part.value) for part in parts if isinstance(part, ast.Constant) and _is_name(part.value)
    )
    return names if len(names) == len(parts) else ()
