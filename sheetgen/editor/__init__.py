"""`sheetgen edit`: forms in the browser, beside the page. Every rule stays in Python."""
