"""Names as people type them."""

from itertools import islice

import pytest

from hauberk_rules.errors import Refusal
from hauberk_rules.names import choose, fold, numbered, valid_name

NAMES = [
    "long sword",
    "long sword +1",
    "long bow",
    "chainmail",
    "Orc 1",
    "Orc 12",
    "D’Arcy",
    "Zoë",
    "Al",
    "Alba",
]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("longsword", "long sword"),
        ("  Long  SWORD ", "long sword"),
        ("long-sword", "long sword"),
        ("longsword+1", "long sword +1"),
        ("chain mail", "chainmail"),
        ("orc1", "Orc 1"),
        ("ｏｒｃ １２", "Orc 12"),
        ("d'arcy", "D’Arcy"),
        ("Zoe\u0308", "Zoë"),
        ("al", "Al"),
        ("alb", "Alba"),
        ("long b", "long bow"),
    ],
)
def test_an_exact_match_wins_and_then_a_unique_prefix(typed, meant):
    assert choose(typed, NAMES, "name") == meant


def test_a_shared_prefix_is_refused_with_the_candidates():
    with pytest.raises(Refusal, match="Orc 1 or Orc 12"):
        choose("orc", NAMES, "name")


def test_a_near_miss_is_suggested_and_never_taken():
    with pytest.raises(Refusal, match="Did you mean chainmail"):
        choose("chainmale", NAMES, "name")


@pytest.mark.parametrize(("typed", "only"), [("Orc 1", "Orc 12"), ("", "Orc"), ("club -1", "club 1")])
def test_a_blow_never_lands_on_a_guess(typed, only):
    with pytest.raises(Refusal, match="There is no name"):
        choose(typed, [only], "name")


def test_a_long_list_of_candidates_is_cut_short():
    with pytest.raises(Refusal, match="Orc 15 or 185 more"):
        choose("orc", [f"Orc {number}" for number in range(1, 201)], "name")


def test_numbering_passes_over_what_is_taken():
    assert list(islice(numbered("Orc", ["orc2"]), 2)) == ["Orc 1", "Orc 3"]


def test_a_numbered_name_stays_within_the_limit():
    assert next(numbered("x" * 60, [])) == "x" * 58 + " 1"


def test_a_new_name_is_one_printable_line():
    assert valid_name(" Bran\nthe\x1b\u202e Bold ") == "Bran the Bold"


@pytest.mark.parametrize("name", ["", " ' ", "x" * 61])
def test_a_name_that_could_not_be_typed_again_is_refused(name):
    with pytest.raises(Refusal):
        valid_name(name)


UNSEEN = (
    "\xad\u034f\u061c\u115f\u1160\u17b4\u180b\u180e\u200b\u200c\u200d\u200e\u202e\u2060\u2064\u206f\u2800\u3164"
    "\ufe00\ufe0e\ufe0f\ufeff\uffa0\ufff0\ufffc\ud83c\U0001bca0\U0001d159\U0001d173\U000e0020\U000e0100"
)


@pytest.mark.parametrize("unseen", UNSEEN, ids=ascii)
def test_what_cannot_be_seen_makes_no_name_and_no_difference(unseen):
    with pytest.raises(Refusal, match="at least one letter"):
        valid_name(unseen * 2)
    for name in (f"{unseen}Orc", f"O{unseen}rc", f"Orc{unseen}"):
        assert fold(name) == fold(valid_name(name)) == "orc"


@pytest.mark.parametrize(
    "name",
    [
        "🧙\u200d♀\ufe0f",
        "علی\u200cرضا",
        "葛\U000e0100城",
        "🏴\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f",
        "한글",
    ],
    ids=ascii,
)
def test_a_name_keeps_what_gives_it_its_shape(name):
    assert valid_name(name) == name
    assert choose(name, [name, "Orc"], "name") == name


def test_a_hint_is_dropped_and_a_blank_is_a_space():
    assert valid_name("Gob\xadlin\u3164King\u2800") == "Goblin King"
