"""Holds the manual's lists of names, flags and check codes to the source."""

import ast
import importlib
import inspect
import pkgutil
import re

import pytest
import typer
from support import ROOT

import tickfolk as tf
from tickfolk import adapters
from tickfolk.formats.stock import stock_names
from tickfolk.tools.cli import app

HYPHENATED = re.compile(r"[a-z]+(-[a-z]+)+")
SEVERITIES = {"error", "warning", "note"}
REPORTERS = {"error", "warning", "refusal", "blame", "of", "note", "add", "Finding", "_refuse", "_fault"}
NOT_CODES = {"bare-cr", "repeated-key", "top-down"}  # two oddities of an INI file, and a projection
INTERNAL = {tf.Clip: {"tracks", "table", "lengths_ms", "hotspots", "cycle", "steps_in"}, tf.Look: {"find"}}
BUILT_CODES = {
    'f"loop-on-{sort}"': {"loop-on-program", "loop-on-still"},
    'f"unknown-{tag_key}"': {"unknown-move"},
}


def page(name):
    return (ROOT / "docs" / name).read_text("utf-8")


def sections(name, level):
    """The text under each heading, up to the next heading of any level."""
    return dict(re.findall(rf"^{'#' * level} ([^\n]+)\n(.*?)(?=^#|\Z)", page(name), re.M | re.S))


def listed(text):
    """What stands in code marks in the first column of the tables, less arguments and owners."""
    cells = "".join(re.findall(r"^\|([^|]+)\|", text, re.M))
    return {code.partition("(")[0].rpartition(".")[2] for code in re.findall(r"`([^`]+)`", cells)}


def exported():
    found = {name: getattr(tf, name) for name in tf.__all__}
    for entry in pkgutil.iter_modules(adapters.__path__):
        if not entry.name.startswith("_"):
            module = importlib.import_module(f"tickfolk.adapters.{entry.name}")
            found |= {f"adapters.{entry.name}.{name}": getattr(module, name) for name in module.__all__}
    return found


def source_of(cls):
    """From the .py file, as `inspect` finds none for a compiled class."""
    path = ROOT.joinpath("src", *cls.__module__.split(".")).with_suffix(".py")
    classes = (
        node for node in ast.walk(ast.parse(path.read_text("utf-8"))) if isinstance(node, ast.ClassDef)
    )
    return next(node for node in classes if node.name == cls.__name__)


def members(cls):
    """Its own and our base classes' public names, with the attributes that their methods set."""
    names = set()
    for base in cls.__mro__:
        if base.__module__.startswith("tickfolk"):
            names |= set(vars(base))
            names |= {
                node.attr
                for node in ast.walk(source_of(base))
                if isinstance(node, ast.Attribute)
                and isinstance(node.ctx, ast.Store)
                and ast.unparse(node.value) == "self"
            }
    return {name for name in names if not name.startswith("_")} - INTERNAL.get(cls, set())


def codes_in_source():
    """Each hyphenated word in the layers that validate, and each plain word given to what reports a finding."""
    found = set()
    for layer in ("core", "sim", "formats"):
        for file in (ROOT / "src" / "tickfolk" / layer).rglob("*.py"):
            source = file.read_text("utf-8")
            for pattern in re.findall(r'f"[a-z-]+-\{\w+\}"', source):
                found |= BUILT_CODES[pattern]
            for node in ast.walk(ast.parse(source)):
                if isinstance(node, ast.Constant) and HYPHENATED.fullmatch(str(node.value)):
                    found.add(node.value)
                elif isinstance(node, ast.Call) and ast.unparse(node.func).split(".")[-1] in REPORTERS:
                    words = [str(arg.value) for arg in node.args[:-1] if isinstance(arg, ast.Constant)]
                    found |= {word for word in words if re.fullmatch("[a-z]+", word)}
    return found - SEVERITIES - NOT_CODES


EXPORTED = exported()
CLASSES = {name: text for names, text in sections("api.md", 3).items() for name in names.split(", ")}
COMMANDS = typer.main.get_command(app).commands


def test_the_api_page_has_every_public_name_and_no_other():
    assert listed(sections("api.md", 2)["Functions and constants"]) | set(CLASSES) == set(EXPORTED)


@pytest.mark.parametrize("name", [name for name, thing in EXPORTED.items() if inspect.isclass(thing)])
def test_the_api_page_has_every_member_and_no_other(name):
    assert listed(CLASSES[name]) == members(EXPORTED[name])


@pytest.mark.parametrize("name", COMMANDS)
def test_the_commands_page_has_every_flag(name):
    parts = sections("commands.md", 2)
    (text,) = (text for heading, text in parts.items() if name in heading.split(" and "))
    if f"`{name}`" in parts["Flags for art"]:
        text += parts["Flags for art"]
    flags = {flag for option in COMMANDS[name].params for flag in option.opts if flag.startswith("--")}
    shared = {"--count"} if name == "run" else set()  # its part of the page is also that of `demo`
    assert set(re.findall(r"--[a-z][a-z-]*", text)) == flags | shared


def test_the_commands_page_has_every_demo():
    assert set(stock_names("scene")) <= listed(sections("commands.md", 2)["demo and run"])


def test_the_checks_page_has_every_code_and_no_other():
    assert listed(page("checks.md")) == codes_in_source()
