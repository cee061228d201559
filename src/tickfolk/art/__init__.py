"""Looks and the Animator that plays them. Nothing here can change a game."""
