from collections import Counter
from hashlib import blake2b

from engine.core.dice import Dice


def test_a_roll_is_the_documented_hash_of_the_seed_and_a_counter():
    dice = Dice("seed", drawn=41)
    digest = blake2b((41).to_bytes(8, "big"), key=b"seed", digest_size=8).digest()
    assert dice.roll(1000) == int.from_bytes(digest, "big") % 1000 + 1
    assert dice.drawn == 42


def test_faces_come_up_evenly():
    dice = Dice("even")
    faces = Counter(dice.roll() for _ in range(12_000))
    assert sorted(faces) == [1, 2, 3, 4, 5, 6]
    assert all(1850 < count < 2150 for count in faces.values())


def test_a_shuffle_reaches_every_order():
    dice = Dice("orders")
    assert len({tuple(dice.shuffled("abcd")) for _ in range(300)}) == 24
