"""Our own look files, and looks made from plain pictures or from what an importer has read."""
