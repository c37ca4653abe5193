"""Whole games through the real cogs, each with a restart in the middle."""

from random import Random

import pytest

from tests.cogs.club import buttons, selects, text

TABLES = [
    ("derby", 2, ""),
    ("derby", 3, ""),
    ("derby", 4, ""),
    ("derby", 2, "reins=live weeks=2"),
    ("rally", 2, "track=short"),
    ("rally", 4, "track=short defence=live teams=2v2 build=gear"),
]


async def press_through(club, member, rng):
    """Opens the panel and presses on until the turn is over, taking the suggestion about half the time."""
    panel = (await club.press(member, "Take turn")).response
    while "Suggest" in buttons(panel):
        assert panel.ephemeral
        labels = [label for label in buttons(panel) if label not in ("Back", "Undo", "Suggest")]
        if rng.random() < 0.5:
            await member.click(panel, label="Suggest")
            await member.click(panel, label="Play it")
        elif selects(panel) and (not labels or rng.random() < 0.3):
            picker = rng.choice(selects(panel))
            await member.select(
                panel, [rng.choice(picker["options"])["value"]], custom_id=picker["custom_id"]
            )
        else:
            await member.click(panel, custom_id=buttons(panel)[rng.choice(labels)]["custom_id"])
    assert "saved" in text(panel)


async def type_a_move(club, member, rng):
    offers = await member.autocomplete(club.channel, "move", "choice", "")
    typed = rng.choice([offers[0], rng.choice(offers)])["value"]
    result = await club.slash(member, "move", choice=f" {typed.upper().replace(' ', ', ')} ")
    assert result.ephemeral
    assert "not a legal" not in text(result)
    if "Play it" in buttons(result.response):  # Typed just after a rival ended the round.
        await member.click(result.response, label="Play it")


@pytest.mark.parametrize("play", [press_through, type_a_move])
@pytest.mark.parametrize(("game", "people", "options"), TABLES)
async def test_a_whole_game(club, game, people, options, play):
    await club.start(game, people, **({"options": options} if options else {}))
    await club.wait(60)  # Past the lobby's alarm, for which a long test would wait in real time.
    rng, steps = Random(people), 0
    while awaited := club.awaited():
        assert steps < 1000, "The game is going nowhere."
        await play(club, awaited[0], rng)
        if (steps := steps + 1) == people + 1:
            await club.restart()
    ended = club.game()
    *earlier, last = club.posts()
    assert steps > people + 1
    assert min(ended.result.places) == 1
    assert "Rematch" in buttons(last)
    assert len(last.attachments) == 2
    assert not any(buttons(post) for post in earlier)
    boards = [post for post in club.posts() if post.attachments]
    assert len(boards) == ended.turns
    assert all(picture.description for post in boards for picture in post.attachments)


async def test_a_derby_week_takes_at_most_six_presses_and_then_two(club):
    await club.start("derby", 1, computers=1)
    panel = (await club.press(club.ann, "Take turn")).response
    presses = 1
    while "Suggest" in buttons(panel):
        presses += 1
        if selects(panel):
            picker = selects(panel)[0]
            await club.ann.select(panel, [picker["options"][1]["value"]], custom_id=picker["custom_id"])
        else:
            await club.ann.click(panel, label=next(iter(buttons(panel))))
    assert presses <= 6
    assert club.look().match.standing().round == 2
    panel = (await club.press(club.ann, "Take turn")).response
    await club.ann.click(panel, label="Same as last week")
    assert club.look().match.standing().round == 3


@pytest.mark.parametrize("game", ["derby", "rally"])
async def test_practice_starts_at_once_and_explains_each_kind_of_decision_once(club, game):
    await club.slash(club.ann, "practice", game=game, level="hard")
    assert club.game().why_unrated == "practice"
    explained = []
    for _ in range(8):
        key = club.look().match.owed(0).key
        assert ("💡" in text(await club.press(club.ann, "Take turn"))) == (key not in explained)
        explained.append(key)
        await club.move(club.ann)
        if not club.awaited():
            break
    assert len(set(explained)) < len(explained)


async def test_the_race_that_bankrupts_the_last_person_is_posted_and_the_rest_takes_one_post(club):
    await club.start("derby", 1, computers=3, options="budget=open growth=open")
    while club.awaited():
        before = len(club.sent())
        offers = await club.ann.autocomplete(club.channel, "move", "choice", "stamina")
        await club.slash(club.ann, "move", choice=offers[-1]["value"] if offers else "rest flat out")
    assert len(club.sent()) == before + 2
    assert "Ann is bankrupt" in text(club.posts()[-2])
