"""All that uses WeasyPrint: it lays out pieces, and paints them onto composed pages."""
