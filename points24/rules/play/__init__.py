"""A game in progress: its state machine, its seats, its clock and the updates that it gives."""
