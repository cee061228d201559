"""Drawing and sound in game engines. Each module imports its engine only when it is used."""
