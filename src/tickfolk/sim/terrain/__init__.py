"""Actors on a Terrain: their bodies, their flight, and what the World does differently there."""
