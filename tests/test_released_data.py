"""These files are what a release wrote. Never edit or regenerate them: a new format gets a new file."""

from hashlib import sha256
from pathlib import Path

import pytest

TESTS = Path(__file__).parent
DIGESTS = {
    "storage/campaigns/0001.json": "db504b3358b7789f2cc52e0f58e14450",
    "spreadsheets/exports/characters-1.csv": "03a0bb663953011c235c78bd9efedc31",
    "spreadsheets/exports/characters-1.json": "8181eb1e3b04ccf906dcbba07f16e93d",
    "spreadsheets/exports/monsters-1.csv": "533b7e877bc8f855840e28d44c1baaf0",
    "spreadsheets/exports/monsters-1.json": "6785faaeae0b7e8578c54d0a8933205c",
    "spreadsheets/exports/characters-2.csv": "3982225b34037310b0019aa9851bfa58",
    "spreadsheets/exports/characters-2.json": "a634cef748e18152086835e0adeaa716",
    "spreadsheets/exports/monsters-2.csv": "b3e296deca590e8930ff56cc0f1b9731",
    "spreadsheets/exports/monsters-2.json": "8e7a5e1e85ed62972ad190111f72ba49",
    "storage/campaigns/0003.json": "bd4c4f203f974a347932627e41dddfb1",
    "spreadsheets/exports/played-characters-2.csv": "3e82a1465326069ceb5cc88d341c6c4d",
    "spreadsheets/exports/played-characters-2.json": "d6a9a325d5ef72207a5e7d071d2954b9",
    "spreadsheets/exports/played-monsters-2.csv": "6828d14c567ad97371bfc94ec67abfa4",
    "spreadsheets/exports/played-monsters-2.json": "48f34898f1190126dbd662f22877646a",
}


@pytest.mark.parametrize("name", DIGESTS)
def test_it_is_as_it_was_released(name):
    assert sha256((TESTS / name).read_bytes()).hexdigest()[:32] == DIGESTS[name]
