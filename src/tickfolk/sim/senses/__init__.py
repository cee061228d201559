"""The spatial index, and who can see, touch or go after whom."""
