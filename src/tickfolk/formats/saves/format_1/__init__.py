"""The reader of format 1, frozen with its numbering and its defaults. It knows nothing of today's kind compiler."""
