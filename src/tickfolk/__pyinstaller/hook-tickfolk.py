"""A compiled kernel's imports, and the stock, cannot be found by reading bytecode."""

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

_OPTIONAL = ("tickfolk.tools", "tickfolk.adapters", "tickfolk.__")  # these come only if the game imports them

hiddenimports = collect_submodules("tickfolk", lambda name: not name.startswith(_OPTIONAL))
datas = collect_data_files("tickfolk", excludes=["**/*.pxd", "**/*.so", "**/*.pyd"])
