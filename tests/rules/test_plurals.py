import pytest

from hauberk_rules.names import plural, singular


@pytest.mark.parametrize(
    ("one", "several"),
    [
        ("Skeleton", "Skeletons"),
        ("dire wolf", "dire wolves"),
        ("Lizardman", "Lizardmen"),
        ("Man-at-Arms", "Men-at-Arms"),
        ("Rat, Giant", "Rats, Giant"),
        ("Orc (archers)", "Orcs (archers)"),
        ("Priestess of Ashes", "Priestesses of Ashes"),
        ("Cyclops", "Cyclopes"),
        ("Zombie", "Zombies"),
        ("HARPY", "HARPIES"),
        ("Unit 7", "Unit 7"),
        ("🐀", "🐀"),
    ],
)
def test_a_name_changes_number_in_its_head_word(one, several):
    assert (singular(several), singular(one), plural(one)) == (one, one, several)
