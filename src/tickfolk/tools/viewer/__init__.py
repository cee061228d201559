"""Runs a scene under a Director, in a window or into a recording."""
