"""Creatures in, pages out, in two steps.

`sections` fills the templates, which gives pieces of HTML. `paginate` has each piece measured once,
by a function that it is handed, and places the pieces on pages.
"""
