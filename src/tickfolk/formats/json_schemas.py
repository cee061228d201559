"""JSON Schemas of our own files, for editors, made from the records that the loaders check against.

msgspec's own generator refuses a union of two sorts of list or table, which our files have.
"""

from __future__ import annotations

import inspect
import json
from types import NoneType
from typing import Any, Literal, get_args, get_origin

import msgspec
from msgspec import Struct

from tickfolk.core import schema
from tickfolk.formats.looks.schema import LookFile
from tickfolk.formats.scenes.ground_file import BackdropFile, GroundFile
from tickfolk.formats.scenes.schema import SceneFile
from tickfolk.sim.schema.effects import VERBS, Effect
from tickfolk.sim.schema.kind import Definition

FILES: dict[str, tuple[type[Struct], ...]] = {
    "look": (LookFile,),
    "kind": (Definition,),
    "scene": (SceneFile,),
    "ground": (GroundFile, BackdropFile),
}

Json = dict[str, Any]
_TYPES = {bool: "boolean", int: "integer", float: "number", str: "string"}
_BOUNDS = {
    "ge": "minimum",
    "le": "maximum",
    "gt": "exclusiveMinimum",
    "lt": "exclusiveMaximum",
    "multiple_of": "multipleOf",
    "pattern": "pattern",
    "description": "description",
}
_LENGTHS = {"string": "Length", "array": "Items", "object": "Properties"}


def text_of(sort: str) -> str:
    """Draft 7, which the TOML plug-ins of editors know best."""
    writer = _Writer()
    head = {"$schema": "http://json-schema.org/draft-07/schema#", "title": f"A tickfolk {sort} file"}
    tables = [writer.table(record) for record in FILES[sort]]
    body = tables[0] if len(tables) == 1 else {"anyOf": tables}
    if sort == "kind":
        body = writer.extensible(Definition)
    return json.dumps(head | body | {"definitions": writer.definitions}, indent=1) + "\n"


class _Writer:
    def __init__(self) -> None:
        self.definitions: Json = {}
        self._names: dict[type[Struct], str] = {}

    def extensible(self, record: type[Struct]) -> Json:
        """With `extends`, any table may be partial: its other keys, a state's `move` among them, are inherited."""
        whole, partial = self.table(record)["properties"], self.table(record, partial=True)
        stricter = {key: value for key, value in whole.items() if value != partial["properties"][key]}
        return partial | {"if": {"required": ["extends"]}, "else": {"properties": stricter}}

    def any_of(self, hint: Any, partial: bool = False) -> Json:
        options = [option for option in schema._options(hint) if option is not NoneType]
        records = [bare for option in options if schema._is_record(bare := schema._bare(option))]
        if len(records) > 1 and records[0].__struct_config__.tag_field:
            return self.tagged(records, partial)
        if len(options) == 1:
            return self.one(options[0], partial)
        return {
            "anyOf": [self.one(option, partial) for option in options],
            "description": schema._describe(hint),
        }

    def value(self, hint: Any, partial: bool) -> Json:
        """Of a key in a table. In a partial one, false takes the inherited key away."""
        made = self.any_of(hint, partial)
        return {"anyOf": [made, {"const": False}]} if partial and made.get("type") != "boolean" else made

    def one(self, hint: Any, partial: bool) -> Json:
        bare = schema._bare(hint)
        origin, inner = get_origin(bare), get_args(bare)
        made: Json
        if schema._is_record(bare):
            return self.reference(bare, partial)
        if origin is Literal:
            made = {"enum": list(inner)}
        elif origin is dict:
            made = {"type": "object", "additionalProperties": self.value(inner[1], partial)}
        elif origin is tuple and inner[-1] is Ellipsis:
            made = {"type": "array", "items": self.any_of(inner[0])}
        elif origin is tuple:
            items = [self.any_of(each) for each in inner]
            made = {"type": "array", "items": items, "minItems": len(items), "maxItems": len(items)}
        else:
            made = {} if bare is Any else {"type": _TYPES[bare]}
        for meta in schema._metas(hint):
            unit = _LENGTHS.get(made.get("type", ""))
            words = _BOUNDS | {"min_length": f"min{unit}", "max_length": f"max{unit}"}
            made |= {
                word: getattr(meta, key) for key, word in words.items() if getattr(meta, key) is not None
            }
        return made

    def tagged(self, records: list[type[Struct]], partial: bool) -> Json:
        """As in the loader, the tag chooses the record, and without a tag it is the first, or if `partial` any."""
        key = records[0].__struct_config__.tag_field
        cases = [
            {
                "if": {
                    "properties": {key: {"const": record.__struct_config__.tag}},
                    "required": [key][: i + partial],
                },
                "then": self.reference(record, partial),
            }
            for i, record in enumerate(records)
        ]
        if partial:
            cases.append({"if": {"required": [key]}, "else": {"anyOf": [case["then"] for case in cases]}})
        tags = [record.__struct_config__.tag for record in records]
        return {"type": "object", "properties": {key: {"enum": tags}}, "allOf": cases}

    def reference(self, record: type[Struct], partial: bool) -> Json:
        if record not in self._names:
            name = record.__name__
            name += str(len(self._names)) if name in self._names.values() else ""
            self._names[record] = name
            self.definitions[name] = self.table(record)
        name = self._names[record]
        if partial and (table := self.table(record, partial)) != self.definitions[name]:
            self.definitions[name := f"Partial{name}"] = table
        return {"$ref": f"#/definitions/{name}"}

    def table(self, record: type[Struct], partial: bool = False) -> Json:
        fields, config = msgspec.structs.fields(record), record.__struct_config__
        properties: Json = {config.tag_field: {"const": config.tag}} if config.tag_field else {}
        for field in fields:
            default = {"default": field.default} if type(field.default) in _TYPES else {}
            properties[field.encode_name] = self.value(field.type, partial) | default
        made = {"type": "object", "properties": properties, "additionalProperties": False}
        if record.__doc__:
            made["description"] = inspect.cleandoc(record.__doc__)
        if required := [field.encode_name for field in fields if field.required and not partial]:
            made["required"] = required
        if record is Effect:
            made["oneOf"] = [{"required": [verb]} for verb in VERBS]
        return made
