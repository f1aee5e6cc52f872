"""The fixed choices that files and the command line share. Importing this costs nothing."""

GAMES = ("ladder", "brawn", "5e", "fate", "blades", "cairn")
DEFAULT_GAME = "ladder"
KINDS = ("hero", "npc", "monster", "party", "encounter", "handout", "pack", "system")
PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
PROPS = ("standees", "tokens", "tents")
PARTS = ("sheet", "cards", "overview", "reference", *PROPS)
SPREADSHEETS = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods")
THEMES = ("color", "mono")
BACKS = ("none", "duplex", "fold")
FLIPS = ("long", "short")
FORMATS = ("pdf", "png", "html")
