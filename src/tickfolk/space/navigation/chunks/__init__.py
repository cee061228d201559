"""Near-quickest routes on maps that are weighted, layered, noisy or changing. All is built as it is needed."""
