"""File formats: bytes to definitions, each with its checks."""
