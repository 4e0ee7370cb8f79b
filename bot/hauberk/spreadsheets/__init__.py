"""Characters and monsters as files: CSV, XLSX and Hauberk's own JSON."""
