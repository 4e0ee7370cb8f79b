"""The ability language, in which monsters' powers, spells, races and conditions are all written."""
