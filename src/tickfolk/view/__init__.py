"""Shows a world through an Animator: projection, camera, draw list and compositor."""
