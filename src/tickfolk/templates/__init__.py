"""Whole games on the public API. Each is a demo, and what `tickfolk new --game` copies."""
