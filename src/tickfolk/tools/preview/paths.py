"""Takes the author's folders out of messages, since a page may be passed on."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterable
from pathlib import Path

_QUOTED_FOLDER = r"""(?<=[\s=(]['"])(?:[A-Za-z]:)?[\\/][^'"]*[\\/](?=[^'"])"""  # as a file may give one


def folder_hider(paths: Iterable[str | os.PathLike[str]]) -> Callable[[str], str]:
    """A function that leaves only the last part of these paths, and of others in or above their folders."""
    forms = {form for path in paths for form in (Path(path), Path(os.path.abspath(path)))}
    folders = {f"{folder}{os.sep}" for form in forms for folder in (form, *form.parents) if folder.name}
    spellings = folders | {repr(folder)[1:-1] for folder in folders}

    def hide(text: str) -> str:
        found = [folder for folder in spellings if folder in text] if os.sep in text else []
        known = [rf"(?<![\w.\\/-]){re.escape(folder)}" for folder in sorted(found, key=len, reverse=True)]
        return re.sub("|".join([*known, _QUOTED_FOLDER]), "", text)

    return hide
