"""The bases of the roles and of their table, and running a game as a command."""
