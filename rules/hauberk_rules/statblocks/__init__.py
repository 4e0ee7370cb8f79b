"""Monsters read from the stat blocks that modules and manuals print.

The `text` is cleaned and cut into `blocks`, each with one of the `headings`. From a block's `fields`, or a
spreadsheet row's, the `reader` takes its `figures` and its `attacks`, and from the `passages` that are left,
its `abilities`, by a table of `phrases`. The `audit` owns up to any figure that was not used.

`rooms` reads a prepared encounter: blocks, names and prose, with its `treasure`, or a `wandering` table.
"""

from hauberk_rules.statblocks.attacks import read_routine, write_routine
from hauberk_rules.statblocks.figures import read_size
from hauberk_rules.statblocks.reader import Reading, read, read_fields

__all__ = ["Reading", "read", "read_fields", "read_routine", "read_size", "write_routine"]
