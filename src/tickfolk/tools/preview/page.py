"""Builds the one self-contained page."""

from __future__ import annotations

import base64
import hashlib
import html
import json
from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from tickfolk.art.look import Look
from tickfolk.core.errors import TickfolkError
from tickfolk.formats import checks, watching
from tickfolk.tools.preview.paths import folder_hider
from tickfolk.tools.preview.record import record_of, thumbnail
from tickfolk.tools.preview.sources import Concerns, Roster, titles_of

_PARTS = Path(__file__).parent
_SCRIPTS = ("drawing.js", "place.js", "findings.js", "graph.js", "cards.js", "list.js", "app.js")


@dataclass(frozen=True, slots=True)
class _Entry:
    """A look as it last loaded, if it ever did, and why it does not load now."""

    name: str
    reads: watching.Reads
    given: object
    clips: tuple[str, ...] = ()
    programs: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    picture: str | None = None
    record: str = "null"
    error: TickfolkError | None = None


class Page:
    """Call `load`, then `check`, then `html`; and again after a save, when only what changed is read anew."""

    def __init__(self, path: Path, name: str | None, options: dict[str, Any]) -> None:
        self._source = path, name, options
        self._roster = Roster(path, name, options)
        self._entries: dict[str, _Entry] = {}
        self._titles: dict[str, str] = {}
        self._findings: list[dict[str, Any]] = []
        self._error: TickfolkError | None = None

    @property
    def errors(self) -> list[TickfolkError]:
        return list(filter(None, [self._error, *(entry.error for entry in self._entries.values())]))

    @property
    def shown(self) -> int:
        """How many looks there are to see."""
        return sum(entry.picture is not None for entry in self._entries.values())

    def load(self) -> None:
        try:
            loaders = self._roster.loaders()
        except TickfolkError as error:
            self._error = error
            return
        self._error = None
        self._entries = {name: self._entry(name, loader) for name, loader in loaders.items()}

    def _entry(self, name: str, loader: Callable[[], Look]) -> _Entry:
        last = self._entries.get(name)
        given = getattr(loader, "args", None)  # a folder's look is given its pictures, which may now be more
        if last is not None and last.given == given and last.reads.stamps and not last.reads.changed():
            last.reads.repeat()
            return last
        with watching.noting() as reads:
            try:
                look = loader()
                names = tuple(look.clips), tuple(look.programs)
                return _Entry(
                    look.name, reads, given, *names, look.notes, thumbnail(look), _json(record_of(look))
                )
            except TickfolkError as error:
                return replace(last or _Entry(name, reads, given), reads=reads, given=given, error=error)

    def check(self) -> None:
        path, _, options = self._source
        self._titles = titles_of(path, options)
        try:
            found, concerns = checks.check(path, **options), Concerns(path, options)
        except TickfolkError:  # there is nothing to check, or `load` has the same error to show
            self._findings = []
            return
        looks = [(key, e.name, e.clips, e.reads.stamps) for key, e in self._entries.items()]
        self._findings = [
            asdict(finding) | {"looks": [*concerns.placed(finding, looks)]} for finding in found
        ]

    def _hider(self) -> Callable[[str], str]:
        path, _, options = self._source
        named = [value for key, value in options.items() if key in ("palette", "art", "game_dir") and value]
        read = [file for entry in self._entries.values() for file in entry.reads.stamps]
        blamed = [*(error.file for error in self.errors), *(finding["file"] for finding in self._findings)]
        return folder_hider({path, *named, *read, *filter(None, blamed)})

    def html(self, version: str | None = None) -> str:
        """With a `version`, the page asks its server for the present one, and takes the new looks when that differs."""
        title, hide = self._source[0].resolve().name, self._hider()
        index = {
            "title": title,
            "version": version,
            "error": self._error and hide(str(self._error)),
            "findings": [
                finding | {"file": Path(finding["file"]).name, "message": hide(finding["message"])}
                for finding in self._findings
            ],
            "looks": [
                {
                    "key": key,
                    "name": e.name,
                    "title": self._titles.get(e.name, ""),
                    "playable": [*e.clips, *e.programs],
                    "notes": [hide(note) for note in e.notes],
                    "picture": e.picture,
                    "error": e.error and hide(str(e.error)),
                }
                for key, e in self._entries.items()
            ],
        }
        records = [_json(index), *(entry.record for entry in self._entries.values())]
        script = '"use strict";\n' + "".join(_part(name) for name in _SCRIPTS)
        return _part("page.html").format(
            title=html.escape(title),
            style=_part("page.css"),
            script=script,
            digest=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
            records="\n".join(f'<script type="application/json">{record}</script>' for record in records),
        )


def _part(name: str) -> str:
    return (_PARTS / name).read_text(encoding="utf-8")


def _json(data: Any) -> str:
    """With no "<" in it, nothing that a file names can end the element that holds it."""
    return json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
