"""Run at the start of every interpreter under Wine."""

import _winapi
import os
import site

del _winapi.CopyFile2  # Wine 8 lacks it, and shutil does without
if libraries := os.environ.get("PORT_LIBRARIES"):
    site.addsitedir(libraries)
