"""Pieces of HTML in, placed pages out. Each piece is measured once. It knows no creature."""
