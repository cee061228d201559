"""`tickfolk new` and `tickfolk schemas`: write a game to change, and the JSON Schemas."""

from __future__ import annotations

import re
from pathlib import Path

import tomlkit

from tickfolk import templates
from tickfolk.api.loading import load_scene
from tickfolk.core.errors import TickfolkError, suggest
from tickfolk.formats import catalog, json_schemas, kind_file, stock, toml, watching
from tickfolk.formats.files import read_bytes, read_text, written_whole
from tickfolk.formats.scenes.terrain_file import find_picture
from tickfolk.formats.stock import STOCK

ENGINES = {"pygame": "pygame-ce", "arcade": "arcade", "pyglet": "pyglet"}  # and the package of each
# With the looks that its Python uses, and no kind of it wears.
GAMES = {"survivors": (), "towers": (), "platformer": ("heart",), "artillery": ("puffin_kit", "girder")}
_STARTER = STOCK / "starter"
_TEMPLATES = Path(templates.__file__).parent
_PACKAGE = rf"tickfolk\.templates\.(?:{'|'.join(GAMES)})"
_PICTURES = {"hero": "player", "beast": "chaser"}
_FOLDERS = {
    "kinds": "kinds",
    "looks": "looks",
    "sounds": "sounds",
    "maps": "maps",
    "ground": "maps",
}  # from stock's


def write_game(folder: Path, engine: str, game: str | None = None) -> Path:
    """Returns the program to run."""
    if engine not in ENGINES:
        raise TickfolkError(f"There is no engine {engine!r}. {suggest(engine, ENGINES)}")
    if game is not None and game not in GAMES:
        raise TickfolkError(f"There is no game {game!r}. {suggest(game, GAMES)}")
    if game is not None and engine != "pygame":
        raise TickfolkError(
            f"The game {game!r} is written for pygame. Leave out --engine; or, for a small game in {engine}, --game."
        )
    files = _starter(engine) if game is None else _template(game) | _data(game)
    files = {name: _for_its_owner(name, data) for name, data in files.items()} | _schemas("schemas/")
    if taken := [name for name in files if (folder / name).exists()]:
        raise TickfolkError(f"There is a {taken[0]} here already. Name a new or empty folder.", folder)
    _write(folder, files)
    return folder / ("game.py" if game is None else "main.py")


def write_schemas(folder: Path) -> None:
    _write(folder, _schemas(""))


def _starter(engine: str) -> dict[str, bytes]:
    files = {"game.py": read_bytes(_STARTER / f"{engine}.py.txt")}
    files["README.md"] = read_bytes(_STARTER / "README.md").replace(b"PACKAGE", ENGINES[engine].encode())
    files |= {path.name: read_bytes(path) for path in sorted(_STARTER.glob("*.toml"))}
    for name, stock_name in _PICTURES.items():
        look = read_bytes(STOCK / "looks" / f"{stock_name}.look.toml")
        files[f"{name}.look.toml"] = look.replace(f'"{stock_name}.'.encode(), f'"{name}.'.encode())
        for path in (STOCK / "looks").glob(f"{stock_name}.*png"):
            files[name + path.name.removeprefix(stock_name)] = read_bytes(path)
    return files


def _template(game: str) -> dict[str, bytes]:
    """Its README and its modules, which now import each other from their own folder."""
    own = [path for path in sorted((_TEMPLATES / game).glob("*.py")) if path.stem != "__init__"]
    readme = read_text(_TEMPLATES / game / "README.md") + "\n" + read_text(_TEMPLATES / "README.md")
    files = {"README.md": readme.encode()}
    for path in (_TEMPLATES / "main.py", *own, _TEMPLATES / "widgets.py"):
        code = re.sub(rf"from {_PACKAGE} import", "import", read_text(path))
        code = re.sub(rf"from {_PACKAGE}\.|from tickfolk\.templates\.", "from ", code)
        files[path.name] = code.encode()
    return files


def _data(game: str) -> dict[str, bytes]:
    """Every stock file that its scene reads, in folders. The game then needs none from stock."""
    kind_file.stock_kind.cache_clear()  # so that their files are read again
    catalog.stock_look.cache_clear()
    with watching.noting() as reads:
        scene = load_scene(game)
        for name in GAMES[game]:
            scene.looks_of(name)
    own = stock.find("scene", game)
    paths = sorted({*map(Path, reads.whole), *scene.sounds.values()} - {own})
    files = {f"{_FOLDERS[path.parent.name]}/{path.name}": read_bytes(path) for path in paths}
    keys = tomlkit.parse(read_text(own))
    land = keys.get("terrain", {})
    for key in land.keys() & {"image", "sky", "map"}:
        land[key] = Path(land[key]).name if key == "map" else find_picture(land[key]).name
    keys["folders"] = tomlkit.item(sorted(set(_FOLDERS.values()))).comment(
        "where the files that it names are"
    )
    return files | {"level.scene.toml": tomlkit.dumps(keys).encode()}


def _for_its_owner(name: str, data: bytes) -> bytes:
    """A TOML file names its schema, and no longer the script of ours that made it."""
    if (sort := toml.sort_of(Path(name))) is None:
        return data
    schema = f"#:schema {'../' * name.count('/')}schemas/{sort}.schema.json\n"
    return schema.encode() + re.sub(rb"\A# Made by .*\n", b"", data)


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
