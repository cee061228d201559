"""The stock demos, and the directors that `run` gives to other scenes, maps and mods."""
