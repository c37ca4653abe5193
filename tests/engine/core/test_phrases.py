from engine.core.phrases import counted, ordinal


def test_places_and_counts_are_good_english():
    places = " ".join(map(ordinal, (1, 2, 3, 4, 11, 12, 13, 21, 22, 111)))
    assert places == "1st 2nd 3rd 4th 11th 12th 13th 21st 22nd 111th"
    assert [counted(number, "day") for number in (0, 1, 2, 1000)] == [
        "0 days",
        "1 day",
        "2 days",
        "1,000 days",
    ]
