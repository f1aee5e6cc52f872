"""Alegreya and Alegreya Sans, under the SIL Open Font License in OFL.txt."""
