"""Writes and edits users' files: `new` and `rank-up`. Whatever it writes has passed `check`."""
