"""Writes and edits users' files: `new` and `rank-up`. What they write has passed `check`."""
