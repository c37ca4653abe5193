import json
from typing import Literal

import pytest
from msgspec import defstruct

from tests.released.fields import FILE, STORED, breaches, describe


def test_stored_rows_still_mean_what_they_meant():
    recorded = json.loads(FILE.read_text(encoding="utf-8"))
    assert not list(breaches(recorded, describe(*STORED))), (
        "Undo this, or write a migration and then run: python -m tests.released.fields"
    )


def game(*fields):
    return describe(defstruct("Game", [("seats", list[defstruct("Seat", fields, kw_only=True)])]))


MOOD = ("mood", Literal["glad", "sad"], "glad")


@pytest.mark.parametrize(
    ("fields", "found"),
    [
        ([("temper", *MOOD[1:])], ["mood is gone"]),
        ([("mood", Literal["glad"], "glad")], ["mood has another type"]),
        ([("mood", MOOD[1], "sad")], ["mood has another default"]),
        ([MOOD[:2]], ["mood has another default"]),
        ([MOOD, ("age", int)], ["age is new, and has no default"]),
        ([MOOD, ("hat", defstruct("Hat", [("size", int)]) | None, None)], []),
        ([("mood", Literal["glad", "sad", "cross"], "glad")], []),
    ],
)
def test_only_a_change_that_old_rows_would_feel_is_a_breach(fields, found):
    assert list(breaches(game(MOOD), game(*fields))) == [f"Game.seats[].{breach}" for breach in found]
