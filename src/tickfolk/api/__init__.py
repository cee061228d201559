"""The public face: loading by content, and a World that knows stock names and files."""
