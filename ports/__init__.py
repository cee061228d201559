"""Builds a wheel for each platform that Linux can imitate, runs it there, and compares its results with Linux's."""
