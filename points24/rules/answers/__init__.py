"""Reading what a player has typed: from characters to an expression or to steps, with exact values."""
