"""Conditions, effects, and the changes of state, deaths and spawns that end a substep."""
