"""What a combatant does in a fight, and when it may."""
