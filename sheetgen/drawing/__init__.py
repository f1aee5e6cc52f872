"""The vector drawings: dice, marks, frames and emblems, drawn to the size that layout gave them."""
