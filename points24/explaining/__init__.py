"""A Team that explains itself to a learner. It works with any roles, and knows nothing of the game."""
