"""A compiled kernel's imports, and the stock, cannot be found by reading bytecode."""

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

# These come only if the game imports them.
_OPTIONAL = ("tickfolk.tools", "tickfolk.templates", "tickfolk.adapters", "tickfolk.__")

hiddenimports = collect_submodules("tickfolk", lambda name: not name.startswith(_OPTIONAL))
datas = collect_data_files("tickfolk", excludes=["**/*.pxd", "**/*.so", "**/*.pyd"])
