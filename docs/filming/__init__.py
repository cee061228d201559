"""Makes the pictures in docs/pictures. Importing a module adds its pictures to `saving.PICTURES`."""

from filming import art_pages, classics, games, readme, recipes, world_pages

__all__ = ["art_pages", "classics", "games", "readme", "recipes", "world_pages"]
