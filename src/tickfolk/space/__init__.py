"""The places that actors move in: cells, sight and navigation."""
