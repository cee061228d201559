"""The `tickfolk` command. Each subcommand imports what it needs when it runs, so that all start quickly."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from tickfolk.core.errors import TickfolkError, suggest
from tickfolk.tools.commands.flags import art_options

COULD_NOT_RUN = 2

app = typer.Typer(
    help="Play, preview and check 2D game characters.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)

_MODS = "For Tiberian Sun and Red Alert 2 art"
Name = Annotated[str | None, Argument(help="Which look, where the source has several.", show_default=False)]
Out = Annotated[Path | None, Option(help="Record to a .gif or .webp, or the last frame to a .png.")]
Ticks = Annotated[int | None, Option(min=0, help="Stop after this many ticks.")]
Seed = Annotated[int | None, Option(help="Use this seed in place of the scene's.")]
Unseen = Annotated[bool, Option("--json", help="Open no window; print ticks, hash, compiled and events.")]
Json = Annotated[bool, Option("--json", help="Print JSON.")]
Size = Annotated[str | None, Option(metavar="WxH", help="The size of the window or recording.")]
Zoom = Annotated[float | None, Option(help="The camera's zoom.")]
Load = Annotated[Path | None, Option(help="Start from this save.")]
UpdateKinds = Annotated[
    bool, Option("--update-kinds", help="With --load: give the saved actors the scene's present rules.")
]
Save = Annotated[Path | None, Option(help="Save the world here at the end.")]
Record = Annotated[Path | None, Option(help="Write a replay here at the end.")]
Cell = Annotated[
    str | None, Option(metavar="WxH", help="Cut pictures into frames of this size.", show_default=False)
]
Palette = Annotated[Path | None, Option(help="The PAL file to use.", rich_help_panel=_MODS)]
Art = Annotated[Path | None, Option(help="The art INI for a lone SHP.", rich_help_panel=_MODS)]
Game = Annotated[
    str | None, Option(help="ts, fs, ra2 or yr, where the guess is wrong.", rich_help_panel=_MODS)
]
GameDir = Annotated[
    Path | None, Option(help="The installed game, to lay beneath the mod.", rich_help_panel=_MODS)
]


def _warn_if_stock(source: str) -> None:
    """A bare word means the stock look, even beside a folder of that name."""
    from tickfolk.formats.stock import stock_names

    if source in stock_names("look") and Path(source).exists():
        print(f"note: {source!r} is the stock look. For the one here, write ./{source}", file=sys.stderr)


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        from tickfolk.core.kernels import COMPILED

        print(f"tickfolk {version('tickfolk')}, kernels {'compiled' if COMPILED else 'interpreted'}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[bool, Option("--version", callback=_print_version, help="Print the version.")] = False,
) -> None:
    pass


@app.command()
def demo(
    name: Annotated[
        str,
        Argument(
            help="crowd, hunters, survivors, towers, platformer, artillery, horde, infantry, animals or workers."
        ),
    ] = "crowd",
    out: Out = None,
    ticks: Ticks = None,
    seed: Seed = None,
    as_json: Unseen = False,
    size: Size = None,
    zoom: Zoom = None,
    load: Load = None,
    save: Save = None,
    record: Record = None,
    update_kinds: UpdateKinds = False,
    count: Annotated[int | None, Option(help="For horde: how many chasers.", show_default=False)] = None,
) -> None:
    """Play a demo in a window. With no display, record it."""
    from tickfolk.formats.stock import stock_names

    if name not in stock_names("scene"):
        raise TickfolkError(f"There is no demo {name!r}. {suggest(name, stock_names('scene'))}")
    if count is not None and name != "horde":
        raise TickfolkError("--count is for the demo horde. Name that, or leave it out.")
    run(
        name,
        None if count is None else str(count),
        out,
        ticks,
        seed,
        as_json,
        size,
        zoom,
        load,
        save,
        record,
        update_kinds,
    )


@app.command()
def run(
    source: Annotated[
        str,
        Argument(help="A scene file, a Tiled map, a game's main.py, a side-view map's picture, or any art."),
    ],
    name: Name = None,
    out: Out = None,
    ticks: Ticks = None,
    seed: Seed = None,
    as_json: Unseen = False,
    size: Size = None,
    zoom: Zoom = None,
    load: Load = None,
    save: Save = None,
    record: Record = None,
    update_kinds: UpdateKinds = False,
    cell: Cell = None,
    palette: Palette = None,
    art: Art = None,
    game: Game = None,
    game_dir: GameDir = None,
) -> None:
    """Play a scene in a window, with its looks and kinds reloaded as they are saved. With no display, record it."""
    from tickfolk.tools.commands.play import PlayOptions, play
    from tickfolk.tools.shows.launcher import open_show

    _warn_if_stock(source)
    options = art_options(cell, palette=palette, art=art, game=game, game_dir=game_dir)
    names = (source, name or "", cell) if cell else (source, name) if name else (source,)
    how = PlayOptions(
        out, ticks, as_json, size, zoom, load, save, record, names, update_kinds, live_rules=True
    )
    play(lambda: open_show(source, name, seed, options), how)


@app.command()
def replay(
    file: Annotated[Path, Argument(help="What --record or Recording.save wrote.")],
    in_window: Annotated[bool, Option("--play", help="Also show it in a window.")] = False,
    scene: Annotated[str | None, Option(help="Show it with this scene's looks.")] = None,
    out: Out = None,
    as_json: Unseen = False,
    size: Size = None,
    zoom: Zoom = None,
) -> None:
    """Verify a replay, or show it. Exit 0: the same; 1: it differs; 2: could not run."""
    from tickfolk.tools.commands.play import PlayOptions
    from tickfolk.tools.commands.replay import verify_or_show

    if not verify_or_show(file, scene, in_window, PlayOptions(out, None, as_json, size, zoom)):
        raise typer.Exit(1)


@app.command()
def info(
    source: Annotated[str, Argument(help="A file, a folder or a stock look.")],
    name: Name = None,
    as_json: Json = False,
    cell: Cell = None,
    palette: Palette = None,
    art: Art = None,
    game: Game = None,
    game_dir: GameDir = None,
) -> None:
    """List the looks, clips and programs in a file or folder."""
    from tickfolk.tools.commands.info import looks_in, show

    _warn_if_stock(source)
    looks = looks_in(source, name, art_options(cell, palette=palette, art=art, game=game, game_dir=game_dir))
    if as_json:
        print(json.dumps({"looks": looks}))
    else:
        show(looks)


@app.command()
def check(
    paths: Annotated[list[Path], Argument(help="Files or folders.")],
    as_json: Json = False,
    ignore: Annotated[
        list[str] | None, Option(metavar="CODE", help="Leave out these codes, split by commas.")
    ] = None,
    watch: Annotated[bool, Option("--watch", help="Check again at every save, until Ctrl+C.")] = False,
    cell: Cell = None,
    palette: Palette = None,
    art: Art = None,
    game: Game = None,
    game_dir: GameDir = None,
) -> None:
    """Find what is wrong in art, maps, kinds, scenes and mods. Exit 0: no errors; 1: errors; 2: could not run."""
    from tickfolk.tools.commands.check import keep_reporting, report

    options = art_options(cell, palette=palette, art=art, game=game, game_dir=game_dir)
    ignored = {code.strip() for codes in ignore or () for code in codes.split(",")}
    if watch:
        keep_reporting(paths, options, ignored, as_json)
    elif report(paths, options, ignored, as_json):
        raise typer.Exit(1)


@app.command()
def preview(
    source: Annotated[str, Argument(help="A file, a folder, a scene or a stock look.")],
    name: Name = None,
    out: Annotated[
        Path | None, Option(help="A page (.html), an animation (.gif, .webp) or a contact sheet (.png).")
    ] = None,
    watch: Annotated[
        bool, Option("--watch", help="Serve the page here, and reload it at every save.")
    ] = False,
    port: Annotated[int, Option(min=0, max=65535, help="The port for --watch; 0 takes a free one.")] = 0,
    zoom: Annotated[int | None, Option(min=1, max=16, help="Enlarge a picture this many times.")] = None,
    cell: Cell = None,
    palette: Palette = None,
    art: Art = None,
    game: Game = None,
    game_dir: GameDir = None,
) -> None:
    """Show every clip in every facing. With no --out, write a page into the current folder."""
    from tickfolk.tools.commands.preview import serve, write

    _warn_if_stock(source)
    options = art_options(cell, palette=palette, art=art, game=game, game_dir=game_dir)
    if watch and out is not None:
        raise TickfolkError("--watch serves a page and writes no file. Give either --watch or --out.")
    if watch:
        serve(source, name, options, port)
    else:
        write(source, name, options, out, zoom)


@app.command()
def new(
    folder: Annotated[Path, Argument(help="Where to put it.")],
    engine: Annotated[str, Option(help="pygame, arcade or pyglet.")] = "pygame",
    game: Annotated[
        str | None,
        Option(help="Start from a demo: survivors, towers, platformer or artillery.", show_default=False),
    ] = None,
) -> None:
    """Write a small working game to change."""
    from tickfolk.tools.commands.scaffold import write_game

    program = write_game(folder, engine, game)
    print(f"Wrote a game to {folder}; its README.md says what to change. Play it:")
    print(f"  python {program}")


@app.command()
def stock() -> None:
    """List the kinds, looks, sounds, grounds, maps and scenes that come with tickfolk, and where their files are."""
    import textwrap

    from tickfolk.formats.stock import PLACES, STOCK, stock_names

    for sort, (folder, _) in PLACES.items():
        print(f"{sort}s, in {STOCK / folder}")
        print(textwrap.fill(" ".join(stock_names(sort)), 100, initial_indent="  ", subsequent_indent="  "))


@app.command()
def schemas(folder: Annotated[Path, Argument(help="Where to put them.")]) -> None:
    """Write JSON Schemas of our TOML files, which give an editor completion."""
    from tickfolk.tools.commands.scaffold import write_schemas

    write_schemas(folder)
    print(f"Wrote the schemas. Start a look file with: #:schema {(folder / 'look.schema.json').as_posix()}")


@app.command()
def convert(
    source: Annotated[str, Argument(help="A file, a folder or a stock look.")],
    out: Annotated[
        Path, Option(help="Its ending picks the format: .look.toml, .json, .gif, .png, .webp, .shp.")
    ],
    name: Name = None,
    clip: Annotated[str | None, Option(help="Write only this clip.")] = None,
    heading: Annotated[float | None, Option(help="Write only the facing for this heading.")] = None,
    force: Annotated[bool, Option("--force", help="Overwrite files that exist.")] = False,
    cell: Cell = None,
    palette: Palette = None,
    art: Art = None,
    game: Game = None,
    game_dir: GameDir = None,
) -> None:
    """Write a look in another format, and say what that cannot hold."""
    from tickfolk.tools.commands import convert as converter

    _warn_if_stock(source)
    options = art_options(cell, palette=palette, art=art, game=game, game_dir=game_dir)
    files, notes = converter.convert(source, name, out, clip, heading, force, **options)
    for file in files:
        print(f"wrote {file}")
    for note in notes:
        print(f"note: {note}")


def main() -> None:
    import io

    for stream in (sys.stdout, sys.stderr):
        # On Windows a pipe has a code page, which lacks most letters.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        # No shell of Windows expands walk_*.png, so Typer would. But only `check` takes many paths.
        app(prog_name="tickfolk", windows_expand_args=sys.argv[1:2] == ["check"])
    except TickfolkError as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(COULD_NOT_RUN)
