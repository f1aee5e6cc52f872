"""Users' text as HTML. A character vanishes only where it is plainly markup."""
