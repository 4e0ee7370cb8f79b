"""What a combatant is and has: its figures, its gear, and the mending of that."""
