"""The table in docs/limits.md is held to the source."""

import re
from importlib import import_module

from support import ROOT

ROWS = re.findall(
    r"^\|.*\| ([\d,]+) \| `([\w.]+)\.(\w+)` \|$", (ROOT / "docs/limits.md").read_text("utf-8"), re.M
)


def test_each_row_gives_the_value_of_its_constant():
    stated = {(module, name): int(value.replace(",", "")) for value, module, name in ROWS}
    assert stated == {
        (module, name): getattr(import_module(f"tickfolk.{module}"), name) for module, name in stated
    }


def test_every_shared_limit_has_a_row():
    shared = {name for name in vars(import_module("tickfolk.core.limits")) if name.isupper()}
    assert {name for _, module, name in ROWS if module == "core.limits"} == shared
