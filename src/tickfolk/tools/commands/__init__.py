"""The work behind each subcommand of `tickfolk`, imported only when it runs."""
