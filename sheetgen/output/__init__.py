"""Pages in, files out: WeasyPrint, worker processes, merging, forms, pictures and safe writes."""
