"""Land made of pixels, seen from the side."""
