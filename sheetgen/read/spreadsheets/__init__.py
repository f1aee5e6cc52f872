"""A spreadsheet as a list of entries: files to grids of cells, and rows to tables of keys."""
