"""The command line and its viewer window."""
