"""Numbers, storage and errors that every other layer shares."""

# This must run before any kernel is imported, and every kernel's package imports `core` first.
from tickfolk.core import kernels as kernels
