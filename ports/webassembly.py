"""Pyodide, under Node. Its pointers and NumPy's default integer have 32 bits, and it has no threads."""

import json
import os
import re
import shutil
import tarfile
from pathlib import Path

from ports import workshop
from ports.port import Port
from ports.workshop import HOME, ROOT, is_made, making, pip

PYODIDE = "pyodide@314.0.8"
EMSCRIPTEN = "emscripten=4.0.9"  # conda-forge's newest. Pyodide is built by 5.0.3, as is the workflow's wheel
PILLOW = "Pillow==12.2.0"  # Pyodide's own is not on PyPI or npm, so it is compiled here
ABI_FLAGS = "-fPIC -fwasm-exceptions -sSUPPORT_LONGJMP=wasm"
TOOLS = HOME / "webassembly" / "tools"
PATH = {"PATH": f"{TOOLS}/bin:{os.environ['PATH']}"}


class WebAssembly(Port):
    name = "webassembly"
    platform = "pyemscripten-2026_0-wasm32"
    tags = ("pyemscripten_2026_0_wasm32",)
    version = "3.14"
    libraries = tuple(name for name in Port.libraries if not name.startswith(("Pillow", "backports")))
    tests = ("--capture=sys", "-p", "no:faulthandler", "-p", "ports.plain_font", *Port.tests)

    def set_up(self) -> None:
        workshop.debian("zlib1g-dev")
        if not is_made(TOOLS, recipe := (PYODIDE, EMSCRIPTEN)):
            with making(TOOLS, recipe):
                workshop.conda(TOOLS, "linux-64", EMSCRIPTEN, f"python={self.version}")
                workshop.run(["npm", "install", "--prefix", TOOLS / "pyodide", PYODIDE], PATH)
                self._write_headers()
        if not is_made(pillow := self.home / "pillow", (recipe, PILLOW)):
            with making(pillow, (recipe, PILLOW)):
                self._build_pillow(pillow)
        self.path.append(pillow)

    def compiler(self) -> dict[str, str]:
        return PATH | {
            "CC": "emcc -O2",  # not for linking, where it needs a newer Binaryen than conda-forge gives it
            "LDSHARED": "emcc -sSIDE_MODULE=1",
            "CFLAGS": f"-DNDEBUG {ABI_FLAGS} -I{TOOLS}/headers",
        }

    def python(self, *words: str | Path, cwd: Path | None = None) -> str:
        command: workshop.Words = ["node", ROOT / "ports/pyodide.mjs", TOOLS / "pyodide", HOME, *words]
        return workshop.run(
            command, PATH | {"PYTHONPATH": ":".join(map(str, self.path))}, cwd or self.checkout
        )

    def _write_headers(self) -> None:
        """Those of the same Python for Linux, with the settings that Pyodide says it was built with."""
        code = "import json, sysconfig; print(json.dumps(sysconfig.get_config_vars()))"
        settings = json.loads(self.python("-c", code, cwd=HOME))
        headers = shutil.copytree(TOOLS / f"include/python{self.version}", TOOLS / "headers")

        def line(found: re.Match[str]) -> str:
            name = found[1] or found[2]
            if not isinstance(value := settings.get(name), int):
                return found[0]
            return f"#define {name} {value}" if value else f"/* #undef {name} */"

        text = (headers / "pyconfig.h").read_text("utf-8")
        text = re.sub(r"^#define (\w+) \d+$|^/\* #undef (\w+) \*/$", line, text, flags=re.M)
        (headers / "pyconfig.h").write_text(text, "utf-8")

    def _build_pillow(self, folder: Path) -> None:
        """Its core alone, with PNG by the zlib inside Pyodide. Its own setup.py cannot cross-build."""
        pip("download", "--no-deps", "--no-binary=Pillow", f"--dest={folder}", PILLOW)
        with tarfile.open(next(folder.glob("*.tar.gz"))) as archive:
            archive.extractall(folder, filter="data")
        source = next(folder.glob("*/src"))
        shutil.move(source / "PIL", folder)
        for header in ("zlib.h", "zconf.h"):
            shutil.copy(Path("/usr/include", header), source)
        core = [
            source / f"{name}.c"
            for name in ("_imaging", "decode", "encode", "map", "display", "outline", "path")
        ]
        flags = [*self.compiler()["CFLAGS"].split(), "-O1", "-sSIDE_MODULE=1", "-DHAVE_LIBZ", f"-I{source}"]
        flags.append(f'-DPILLOW_VERSION="{PILLOW.partition("==")[2]}"')
        for name, files in (("_imaging", core), ("_imagingmath", [source / "_imagingmath.c"])):
            shared = source.glob("libImaging/*.c" if name == "_imaging" else "libImaging/Mode.c")
            workshop.run(["emcc", *flags, *files, *shared, "-o", folder / f"PIL/{name}.so"], PATH)
