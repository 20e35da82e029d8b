"""What each page is sent to draw: a player's, the host's and the projector's."""
