"""Routes over a Terrain, for one size and gait of walker."""
