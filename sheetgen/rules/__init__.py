"""Definitions in, derived creatures out. Pure functions: nothing here reads or writes."""
