"""Monsters read from the stat blocks that modules and manuals print.

The text is cleaned (`text`), its labels found (`labels`), and it is cut into `blocks`, each with one of the
`headings`, and those into `columns`. Each monster's fields, or a spreadsheet row's, then go on a `sheet`,
which records every doubt. From the sheet, `reader` has these read in turn:

    variants   one of a choice of hit dice
    callings   class and level, as `ranks` spells them
    health     hit dice and hit points
    attacks    the routine, chosen from all that is offered
    figures    AC, THAC0 and size
    specials   abilities, morale and XP

For `attacks`, `damage` cuts a field into `blows`, `counts` pairs them with #AT, and `wielding` gives each its
dice or one of the `arms`.

For `specials`, all other text is cut into `passages`. In those, `defences` (with `harms`), `regeneration` and
`breath` look for their phrases, and `riders` for those of `afflictions`, to put on the blows that `carriers`
finds. They pass over what `hedges` doubts. What they wholly account for leaves the note. `worth` reads morale
and XP.

Throughout, `ranges` matches printed dice, and `memo` spares a phrase that comes again a second reading.
"""

from hauberk_rules.statblocks.damage import read_routine, write_routine
from hauberk_rules.statblocks.figures import read_size
from hauberk_rules.statblocks.reader import Reading, read, read_fields

__all__ = ["Reading", "read", "read_fields", "read_routine", "read_size", "write_routine"]
