"""Armor, shields and weapons: carrying, wearing and mending them."""
