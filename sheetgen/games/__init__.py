"""The games: each one supplies its keys, its rules and how its heroes advance."""
