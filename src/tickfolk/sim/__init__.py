"""The deterministic game: kinds, states, moves and the World."""
