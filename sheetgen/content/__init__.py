"""The core content of each game, and the starter pack, as TOML."""
