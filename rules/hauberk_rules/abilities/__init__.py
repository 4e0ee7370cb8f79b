"""The ability language, in which monsters' powers, spells, races and conditions are all written.

`reading` turns a line into `forms` by the `grammar`, and `writing` turns them back. `traits` sums up a
combatant's lines. `steps` is the one interpreter, and `powers` brings it to bear on a power's targets.
"""
