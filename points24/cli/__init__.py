"""Command lines, and the commands that play no game."""
