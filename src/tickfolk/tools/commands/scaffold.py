"""`tickfolk new` and `tickfolk schemas`: write a starter game, and the JSON Schemas."""

from __future__ import annotations

from pathlib import Path

from tickfolk.core.errors import TickfolkError, suggest
from tickfolk.formats import json_schemas, toml
from tickfolk.formats.files import read_bytes, written_whole
from tickfolk.formats.stock import STOCK

ENGINES = {"pygame": "pygame-ce", "arcade": "arcade", "pyglet": "pyglet"}  # and the package of each
_STARTER = STOCK / "starter"
_PICTURES = {"hero": "player", "beast": "chaser"}


def write_game(folder: Path, engine: str) -> None:
    if engine not in ENGINES:
        raise TickfolkError(f"There is no engine {engine!r}. {suggest(engine, ENGINES)}")
    files = {"game.py": read_bytes(_STARTER / f"{engine}.py.txt"), **_schemas("schemas/")}
    files["README.md"] = read_bytes(_STARTER / "README.md").replace(b"PACKAGE", ENGINES[engine].encode())
    for path in sorted(_STARTER.glob("*.toml")):
        files[path.name] = f"#:schema schemas/{toml.sort_of(path)}.schema.json\n".encode() + read_bytes(path)
    for name, stock_name in _PICTURES.items():
        look = read_bytes(STOCK / "looks" / f"{stock_name}.look.toml").split(b"\n", 1)[1]
        look = look.replace(f'"{stock_name}.'.encode(), f'"{name}.'.encode())
        files[f"{name}.look.toml"] = b"#:schema schemas/look.schema.json\n" + look
        for path in (STOCK / "looks").glob(f"{stock_name}.*png"):
            files[name + path.name.removeprefix(stock_name)] = read_bytes(path)
    if taken := [name for name in files if (folder / name).exists()]:
        raise TickfolkError(f"There is a {taken[0]} here already. Name a new or empty folder.", folder)
    _write(folder, files)


def write_schemas(folder: Path) -> None:
    _write(folder, _schemas(""))


def _schemas(prefix: str) -> dict[str, bytes]:
    return {f"{prefix}{sort}.schema.json": json_schemas.text_of(sort).encode() for sort in json_schemas.FILES}


def _write(folder: Path, files: dict[str, bytes]) -> None:
    for name, data in files.items():
        try:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise TickfolkError(f"Cannot make the folder: {error.strerror}. Name another.", folder) from None
        with written_whole(folder / name) as file:
            file.write(data)
