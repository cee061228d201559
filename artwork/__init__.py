"""Makes the stock looks, grounds, maps and sounds. Run `python -m artwork [NAME...]` from the repository."""
