"""The HTML, CSS, drawings and labels of every page."""
