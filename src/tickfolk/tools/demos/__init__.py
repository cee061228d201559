"""The stock demos, and the keys for a scene that has no code of its own. They use the public API alone."""
