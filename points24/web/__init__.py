"""The browser as a Screen: the server of `--web`, and its page. It holds no rule of the game."""
