"""Keys and their types: what a file may hold."""
