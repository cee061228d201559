"""`tickfolk preview`: writes a page or a picture of a look, or serves the page with live reload."""

from __future__ import annotations

import sys
import threading
import webbrowser
from pathlib import Path
from typing import Any

from tickfolk.art.look import Look
from tickfolk.core.errors import TickfolkError, suggest
from tickfolk.formats import catalog, series, stock, toml, watching
from tickfolk.formats.files import missing, written_whole
from tickfolk.tools.commands import watch
from tickfolk.tools.preview import pictures
from tickfolk.tools.preview.page import Page
from tickfolk.tools.preview.server import Server
from tickfolk.tools.preview.sources import looks_of
from tickfolk.tools.viewer.desktop import free_name, lacks_display

ENDINGS = (".html", ".gif", ".webp", ".png")


def write(source: str, name: str | None, options: dict[str, Any], out: Path | None, zoom: int | None) -> None:
    path = stock.find("look", source)
    out = out or free_name(name or toml.stem_of(path.resolve()), ".html")
    ending = out.suffix.lower()
    if ending not in ENDINGS:
        raise TickfolkError(f"A preview cannot end in {out.suffix!r}. {suggest(ending, ENDINGS)}", out)
    if ending == ".html":
        page = Page(path, name, options)
        page.load()
        _require_a_look(page, path)
        page.check()
        with written_whole(out) as file:
            file.write(page.html().encode(errors="replace"))
        for error in page.errors:
            print(f"left out: {error}", file=sys.stderr)
    else:
        look, reads = _one_look(path, name, options)
        if out.exists() and any(Path(read).exists() and out.samefile(read) for read in reads.whole):
            raise TickfolkError("The look is made from this file. Give another --out.", out)
        (pictures.write_sheet if ending == ".png" else pictures.write_animation)(look, out, zoom)
    print(f"Wrote {out}")


def serve(source: str, name: str | None, options: dict[str, Any], port: int) -> None:
    """A source that is broken to begin with is served too, so that it can be mended while watching."""
    path = stock.find("look", source)
    if not path.exists() and not series.is_pattern(path):
        raise TickfolkError(missing(path))
    page = Page(path, name, options)
    with Server(page, port) as server:
        serving = threading.Thread(target=server.serve_forever, daemon=True)

        def refresh() -> None:
            server.refresh()
            for error in page.errors:
                print(f"error: {error}", file=sys.stderr)
            if not serving.is_alive():
                serving.start()
                print(f"Watching {source} at {server.address} (Ctrl+C stops)", flush=True)
                if sys.stdout.isatty() and not lacks_display():
                    webbrowser.open(server.address)

        watch.at_every_save(refresh)
        if serving.is_alive():
            server.shutdown()


def _one_look(path: Path, name: str | None, options: dict[str, Any]) -> tuple[Look, watching.Reads]:
    """With what it was made from. Of a folder, it is the one that `load` takes."""
    with watching.noting() as reads:
        if path.is_dir():
            return catalog.load_look(path, name, None, **options), reads
        loaders = looks_of(path, name, options)
        if len(loaders) != 1:
            raise TickfolkError(f"A picture shows one look, so name one. {suggest('', loaders)}", path)
        return next(iter(loaders.values()))(), reads


def _require_a_look(page: Page, path: Path) -> None:
    if not page.shown:
        raise next(iter(page.errors), TickfolkError("There is no look here. Name a file that has one.", path))
