"""The slash commands. Each reads its options, calls the rules, and returns a reply."""
