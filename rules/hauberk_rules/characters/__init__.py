"""What a combatant is and has: its figures and levels, its gear, and the mending of that."""
