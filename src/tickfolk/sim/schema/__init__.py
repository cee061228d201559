"""The records of a kind file. Nothing here imports a kernel."""
