"""Experience, shares and level 0 in files."""

import pytest

from hauberk.spreadsheets import characters as sheets
from hauberk_rules.characters.levels import lose_level
from hauberk_rules.model import replace
from tests.rules.characters.test_levels import ADND, made


@pytest.mark.parametrize("format_", ["json", "csv"])
def test_an_export_keeps_level_0_a_share_and_no_experience(format_):
    drained = lose_level(ADND, made("fighter/mage", "1", share="0"))
    party = [drained, replace(made("thief", "5", share="half"), name="Pip", xp=None)]
    (file,) = sheets.write(party, format_)
    assert [replace(one, id="1") for one in sheets.read(file.data, ADND).records] == party


def test_a_roster_with_no_experience_has_the_least():
    roster = b"name,class,level,hp,xp,share\nAsh,thief,5,9,,0.5\nPip,thief,5,9,7,"
    assert [(one.xp, one.share) for one in sheets.read(roster, ADND).records] == [(10_000, "half"), (7, None)]
