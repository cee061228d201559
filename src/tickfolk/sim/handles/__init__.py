"""World, Actor and Group: what a game holds, and the checks on its arguments."""
