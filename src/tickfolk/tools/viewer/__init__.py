"""The window of `demo` and `run`, with its rewind and its inspector. It uses the public API alone."""
