"""Where each actor wants to go and face. A behaviour writes only its own actor's row."""
