"""Access requests: gather a person's data, have it reviewed, and hand it out as a ZIP file."""
