"""Checks plain data against msgspec types, and words each fault for the person who wrote the file.

msgspec judges the values. This walks the tables around them, so as to go on after a fault, know its exact
keys, and suggest a spelling.
"""

from __future__ import annotations

import json
import reprlib
from collections.abc import Mapping
from functools import cache, cached_property
from types import NoneType, UnionType
from typing import Annotated, Any, ClassVar, Literal, TypeVar, Union, get_args, get_origin

import msgspec
import numpy as np
from msgspec import Meta, Struct

from tickfolk.core import durations, inputs
from tickfolk.core.errors import suggest
from tickfolk.core.findings import Keys, Report
from tickfolk.core.limits import MAX_COORDINATE, MAX_TICK_RATE

T = TypeVar("T")
FORMAT = 1  # the newest version of our own files
_DEEPEST = 24  # keys and places in lists, on the way to a table


def between(low: float, high: float, noun: str = "a number") -> Meta:
    """Bounds for an `Annotated` number, with the words that errors use for it."""
    return Meta(ge=low, le=high, description=f"{noun} from {low:,} to {high:,}")


Name = Annotated[str, Meta(min_length=1, description="a name in quotes")]
Number = Annotated[float, between(-MAX_COORDINATE, MAX_COORDINATE)]
Pair = Annotated[tuple[Number, Number], Meta(description="two numbers, [x, y]")]
TickRate = Annotated[int, between(1, MAX_TICK_RATE, "a whole number")]


class Record(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """A table of a file."""

    slips: ClassVar[dict[str, str]] = {}  # advice for wrong keys that are no misspelling of the right one


def parse(data: Any, hint: type[T], report: Report) -> T:
    """`data` as `hint`. Raises `Refused` with every fault found."""
    rate = data.get("tick_rate") if isinstance(data, Mapping) else None
    version = data.get("format", FORMAT) if isinstance(data, Mapping) else FORMAT
    if type(version) is int and version > FORMAT:
        raise report.refusal(
            ("format",), "newer-format", f"This version reads format {FORMAT}. Upgrade tickfolk."
        )
    parsed: T = _Walker(report, rate if type(rate) is int and rate > 0 else None).walk(data, _Shape(hint), ())
    report.stop_on_errors()
    return parsed


class _Shape:
    """What the walk asks of a hint, worked out once: asking `typing` costs more than the checks do."""

    def __init__(self, hint: Any) -> None:
        self.hint = hint
        self.bare = _bare(hint)
        self.is_record = _is_record(self.bare)
        self.is_duration = _is_duration(hint)
        self.least = max((meta.min_length or 0 for meta in _metas(hint)), default=0)
        self.form = dict if self.is_record else get_origin(self.bare)
        self.repeats = get_args(self.bare)[-1:] == (Ellipsis,)

    @cached_property
    def options(self) -> dict[type | None, list[_Shape]]:
        """Its alternatives for a table (`dict`), a list (`tuple`) and any other value (None)."""
        found: dict[type | None, list[_Shape]] = {dict: [], tuple: [], None: []}
        for option in map(_Shape, _options(self.hint)):
            found[option.form if option.form in (dict, tuple) else None].append(option)
        return found

    @cached_property
    def inner(self) -> list[_Shape]:
        return [_Shape(hint) for hint in get_args(self.bare) if hint is not Ellipsis]


@cache
def _shapes_of(record: type[Struct]) -> dict[str, _Shape]:
    return {key: _Shape(field.type) for key, field in fields_of(record).items()}


class _Walker:
    def __init__(self, report: Report, tick_rate: int | None) -> None:
        self.report = report
        self.tick_rate = tick_rate

    def walk(self, value: Any, shape: _Shape, keys: Keys) -> Any:
        value = value.tolist() if isinstance(value, (np.generic, np.ndarray)) else value
        form = tuple if isinstance(value, (list, tuple)) else dict if isinstance(value, Mapping) else None
        options = shape.options[form]
        if isinstance(value, str) and not inputs.is_text(value):
            return self.wrong(value, shape.hint, keys)
        if options and options[0].is_record:
            return self.record(value, [option.bare for option in options], keys)
        if len(options) == 1 and form is not None:
            return self.container(value, options[0], keys)
        for option in options:
            try:
                converted = msgspec.convert(value, option.hint)
            except msgspec.ValidationError:
                continue
            if form is tuple:
                return self.container(value, option, keys)
            if option.is_duration and (fault := durations.fault(value, self.tick_rate)):
                self.report.error(keys, "bad-value", fault)
            return converted
        return self.wrong(value, shape.hint, keys)

    def container(self, value: Any, shape: _Shape, keys: Keys) -> Any:
        inner = shape.inner
        if isinstance(value, Mapping):
            return {
                self.walk(key, inner[0], keys): self.walk(value[key], inner[1], (*keys, key)) for key in value
            }
        shapes = inner * len(value) if shape.repeats else inner
        if len(shapes) != len(value) or len(value) < shape.least:
            return self.wrong(value, shape.hint, keys)
        return tuple(self.walk(item, shapes[i], (*keys, i)) for i, item in enumerate(value))

    def record(self, table: Mapping[str, Any], options: list[type[Struct]], keys: Keys) -> Any:
        """Among several options, the tag chooses; without a tag, the first."""
        record, tag_key = options[0], options[0].__struct_config__.tag_field
        if len(keys) > _DEEPEST:
            raise self.report.refusal(
                keys, "bad-value", "Tables are nested too deeply here. Use fewer levels."
            )
        if tag_key is not None and tag_key in table:
            tags = {str(option.__struct_config__.tag): option for option in options}
            tag = table[tag_key]
            if not isinstance(tag, str) or tag not in tags:
                message = f"There is no {tag_key} {_shown(tag)}. {suggest(tag, tags)}"
                return self.report.error((*keys, tag_key), f"unknown-{tag_key}", message)
            record = tags[tag]
        fields, shapes = fields_of(record), _shapes_of(record)
        before = len(self.report.findings)
        values = {}
        for key, value in table.items():
            if value is None and key in fields and fields[key].default is None:  # as most keys of a save are
                continue
            if key in fields:
                values[fields[key].name] = self.walk(value, shapes[key], (*keys, key))
            elif key != tag_key:
                known = [*fields, tag_key] if tag_key else fields
                advice = getattr(record, "slips", {}).get(key) or suggest(key, known)
                self.report.error((*keys, key), "unknown-key", f"There is no such key. {advice}")
        for key, field in fields.items():
            if field.required and key not in table:
                self.report.error(
                    keys, "missing-key", f"`{key}` is missing. Add it, as {_describe(field.type)}."
                )
        return record(**values) if len(self.report.findings) == before else None

    def wrong(self, value: Any, hint: Any, keys: Keys) -> None:
        self.report.error(keys, "bad-value", f"{_shown(value)} will not do. Give {_describe(hint)}.")


@cache
def fields_of(record: type[Struct]) -> dict[str, msgspec.structs.FieldInfo]:
    return {field.encode_name: field for field in msgspec.structs.fields(record)}


@cache
def _defaults_of(record: type[Struct]) -> dict[str, Any]:
    return {
        field.name: field.default_factory() if callable(field.default_factory) else field.default
        for field in msgspec.structs.fields(record)
    }


def given_of(record: Struct) -> dict[str, Any]:
    """The attributes that differ from their defaults."""
    pairs = zip(_defaults_of(type(record)).items(), msgspec.structs.astuple(record), strict=True)
    return {name: value for (name, default), value in pairs if value != default}


def _bare(hint: Any) -> Any:
    return get_args(hint)[0] if get_origin(hint) is Annotated else hint


def _metas(hint: Any) -> list[Meta]:
    return [meta for meta in getattr(hint, "__metadata__", ()) if isinstance(meta, Meta)]


def _options(hint: Any) -> list[Any]:
    if get_origin(_bare(hint)) in (Union, UnionType):
        return [inner for option in get_args(_bare(hint)) for inner in _options(option)]
    return [hint]


def _is_record(hint: Any) -> bool:
    return isinstance(hint, type) and issubclass(hint, Struct)


def _is_duration(hint: Any) -> bool:
    return _metas(durations.Duration)[0] in _metas(hint)


def _describe(hint: Any) -> str:
    described = [meta.description for meta in _metas(hint) if meta.description]
    options = [option for option in _options(hint) if option is not NoneType]
    bare = _bare(hint)
    if described:
        return described[-1]
    if options != [hint]:
        return ", or ".join(dict.fromkeys(map(_describe, options)))
    if get_origin(bare) is Literal:
        return " or ".join(map(_shown, get_args(bare)))
    if get_origin(bare) is tuple:
        size = "" if get_args(bare)[-1] is Ellipsis else f" of {len(get_args(bare))}"
        return f"a list{size} in which each is {_describe(get_args(bare)[0])}"
    return {bool: "true or false", str: "text in quotes", int: "a whole number"}.get(bare, "a table")


def _shown(value: Any) -> str:
    is_short = isinstance(value, str) and len(value) < reprlib.aRepr.maxstring and inputs.is_text(value)
    if isinstance(value, bool) or is_short:
        return json.dumps(value, ensure_ascii=False)
    return reprlib.repr(value)
