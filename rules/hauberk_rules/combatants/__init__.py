"""Characters and monsters, and how they are made."""
