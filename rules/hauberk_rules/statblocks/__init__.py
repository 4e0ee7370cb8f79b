"""Monsters read from the stat blocks that modules and manuals print."""

from hauberk_rules.statblocks.damage import read_routine, write_routine
from hauberk_rules.statblocks.figures import read_size
from hauberk_rules.statblocks.reader import Reading, read, read_fields

__all__ = ["Reading", "read", "read_fields", "read_routine", "read_size", "write_routine"]
