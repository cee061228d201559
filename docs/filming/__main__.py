"""`make pictures`: all of them, or those named, as in `NAME="boss looks"`."""

import os
import sys
from pathlib import Path

from filming.saving import FOLDER, PICTURES, make, save


def main(names):
    files = {Path(file).stem: file for file in PICTURES}
    if unknown := [name for name in names if name not in files]:
        sys.exit(f"There is no picture {unknown[0]!r}. There are: {', '.join(files)}.")
    FOLDER.mkdir(exist_ok=True)
    for name in names or files:
        path = FOLDER / files[name]
        save(make(path.name), path)
        print(f"{path.name:16}{path.stat().st_size:>9,} bytes")


if __name__ == "__main__":
    os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
    main(sys.argv[1:])
