"""One kind of screen: the console, its keyboard and its drawing."""
