"""Monsters read from the stat blocks that modules and manuals print.

1. After `cleaning`, the `text` is cut at its `labels` into `blocks`, or a table into `columns`. Each has
   `fields`, as a spreadsheet's row has, and one of the `headings`, perhaps among a sentence's `mentions`.
2. The `reader` takes the `figures`, `hit_dice`, `classes`, `armor` and `movement`. It chooses the `attacks`
   from the `routines` and `weapons` that are printed.
3. The `passages` that are left give `spell_lists`, and by a table of `phrases`, `findings` such as
   `special_attacks`. With those of `well_known` `kinds`, they become its `abilities` or are suggested.
4. The `audit` owns up to any figure that was not used.

`rooms` reads a prepared encounter: a `wandering` table, or blocks, names and prose, whose `valuables` are its
`treasure`.
"""

from hauberk_rules.statblocks.figures import read_size
from hauberk_rules.statblocks.reader import Reading, read, read_fields
from hauberk_rules.statblocks.routines import read_routine, write_routine

__all__ = ["Reading", "read", "read_fields", "read_routine", "read_size", "write_routine"]
