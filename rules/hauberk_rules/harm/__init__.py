"""Damage, saves, wounds and healing."""
