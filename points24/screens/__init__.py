"""What a seat shows and asks, on any kind of screen."""
