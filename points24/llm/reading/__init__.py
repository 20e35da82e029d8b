"""Finding an answer in whatever a model wrote."""
