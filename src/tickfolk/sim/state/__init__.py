"""What a world is made of: columns, tables, snapshots and hashes."""
