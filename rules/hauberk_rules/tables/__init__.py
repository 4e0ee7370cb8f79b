"""The AD&D tables that every ruleset assumes."""
