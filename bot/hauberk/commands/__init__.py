"""What commands are made of: their definition, shared options and autocomplete."""
