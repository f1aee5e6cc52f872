"""What goes on each kind of page, as flows and decks."""
