"""Rounds, slots, and who is in the fight."""
