"""Validates kinds, and lowers their moves, work and drills to the engine's parts, as flat tables."""
