"""Running a model's program where it can do no harm."""
