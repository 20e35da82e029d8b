"""The server: its addresses, its guards, the page's files and each page's connection."""
