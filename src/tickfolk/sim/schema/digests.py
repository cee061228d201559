"""What makes two sets of rules equal."""

from __future__ import annotations

import hashlib
from typing import Any

import msgspec

from tickfolk.core import schema


def digest_of(*parts: Any) -> bytes:
    return hashlib.sha256(msgspec.json.encode(_canonical(parts))).digest()


def _canonical(value: Any) -> Any:
    """The same for equal rules, however they were written: 60 or 60.0, and a default given or left out."""
    if isinstance(value, msgspec.Struct):
        given = {name: _canonical(item) for name, item in schema.given_of(value).items()}
        return [value.__struct_config__.tag, dict(sorted(given.items()))]
    if isinstance(value, dict):
        return {key: _canonical(item) for key, item in value.items()}
    if isinstance(value, tuple | list):
        return [_canonical(item) for item in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value
