"""The base classes of the three roles, their Environment, and running a game as a command."""
