"""Weapons, shots and the damage queue."""
