"""The people at a served table: who is there, which game they choose, and when it starts."""
