"""Windows on x86-64, under Wine and built by MinGW. Its C `long` has 32 bits."""

import os
import shutil
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from ports import workshop
from ports.port import Port
from ports.workshop import DEPENDENCIES, HOME, PROJECT, ROOT, is_made, making

GCC = "x86_64-w64-mingw32-gcc"
GAPS = ROOT / "ports" / "wine"  # what Wine 8 lacks
PYTHON, PREFIX = HOME / "windows" / "python", HOME / "windows" / "wine"
WINE = {
    "WINEPREFIX": str(PREFIX),
    "WINEDEBUG": "-all",
    # Do not fetch .NET or a browser, or add menus. Take Microsoft's C library, which comes with Python.
    # Wine's XInput leaves a thread running, which may crash a program once SDL has unloaded it.
    "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe,xinput1_3,xinput1_4,xinput9_1_0=;ucrtbase=n,b",
    "LC_ALL": "C.UTF-8",  # for the names of files; to Python, the code page is still 1252
}


class Windows(Port):
    name = "windows"
    platform = "win-amd64"
    tags = ("win_amd64",)
    version = "3.12"
    libraries = (
        *DEPENDENCIES,
        *PROJECT["project"]["optional-dependencies"]["tools"],
        *("pytest", "pytest-xdist", "hypothesis", "jsonschema"),
        "colorama",  # pip judges who needs it by the machine that it runs on
    )
    tests: Sequence[str] = ("--numprocesses=auto", "tests")

    def set_up(self) -> None:
        workshop.debian("wine", "wine64", "gcc-mingw-w64-x86-64-win32")
        gaps = [path.read_bytes() for path in sorted(GAPS.glob("*.*"))]
        if not is_made(PYTHON, (self.version, gaps)):
            with making(PYTHON, (self.version, gaps)):
                workshop.conda(PYTHON, "win-64", f"python={self.version}")
                (PYTHON / "DLLs/_wmi.pyd").unlink()  # it calls what Wine lacks, and Python does without
                shutil.copy(GAPS / "sitecustomize.py", PYTHON / "Lib")
        if not is_made(PREFIX, gaps):
            with making(PREFIX, gaps):
                workshop.run(["wine", "winecfg", "-v", "win10"], WINE)
                workshop.run(["wineserver", "--wait"], WINE)
                library = PREFIX / "drive_c/windows/system32/bcryptprimitives.dll"
                workshop.run([GCC, "-shared", GAPS / "bcryptprimitives.c", "-ladvapi32", "-o", library])

    def compiler(self) -> dict[str, str]:
        return {
            "CC": GCC,
            "LDSHARED": f"{GCC} -shared -s -static-libgcc {PYTHON}/python3.dll",
            "CFLAGS": f"-O2 -DNDEBUG -DMS_WIN64 -I{PYTHON}/include",
            "SETUPTOOLS_EXT_SUFFIX": ".pyd",
        }

    def python(self, *words: str | Path) -> str:
        """Tests set PYTHONPATH for the interpreters that they start, so the libraries are named apart."""
        path = {"PYTHONPATH": f"Z:{self.checkout}/src", "PORT_LIBRARIES": f"Z:{self.home}/libraries"}
        if data := os.environ.get("TICKFOLK_TEST_DATA"):
            path["TICKFOLK_TEST_DATA"] = f"Z:{Path(data).resolve()}"
        return workshop.run(["wine", PYTHON / "python.exe", *words], WINE | path, self.checkout)

    @contextmanager
    def running(self) -> Iterator[None]:
        """Wine's desktop would keep the pipes of whoever first needs it. So start it with none."""
        code = (
            "import ctypes, sys; ctypes.windll.user32.GetDesktopWindow(); print(flush=True); sys.stdin.read()"
        )
        command: workshop.Words = ["wine", PYTHON / "python.exe", "-c", code]
        pipe, env = subprocess.PIPE, workshop.environment(WINE)
        with subprocess.Popen(command, env=env, stdin=pipe, stdout=pipe, stderr=subprocess.STDOUT) as keeper:
            assert keeper.stdout is not None
            keeper.stdout.readline()
            yield


class WindowsWithOldNumpy(Windows):
    """Before NumPy 2, its default integer has 32 bits there."""

    name = "windows-numpy1"
    libraries = (*Port.libraries, "colorama", "numpy<2")
    tests = Port.tests

    def wheel(self) -> Path:
        return Windows().wheel()
