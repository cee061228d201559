"""Saves and replays: data only, with no pickle and no art."""
