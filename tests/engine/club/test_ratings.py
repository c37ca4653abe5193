from random import Random

from openskill.models import BradleyTerryFull

from engine.club.ratings import Finish, Rating, is_contest, meetings, rate


def test_ratings_are_exactly_openskills():
    rng, model = Random(1), BradleyTerryFull()
    ours, theirs = [Rating()] * 8, [model.rating() for _ in range(8)]
    for _ in range(200):
        size = rng.choice([1, 1, 2])
        members = rng.sample(range(8), size * rng.randint(2, 6 // size))
        teams = [members[at : at + size] for at in range(0, len(members), size)]
        places = [rng.randint(1, len(teams)) for _ in teams]
        finishes = [Finish(member, places[n], n) for n, team in enumerate(teams) for member in team]
        after = rate(finishes, [ours[member] for member in members])
        rated = model.rate([[theirs[member] for member in team] for team in teams], places)
        for member, mine, its in zip(members, after, [one for team in rated for one in team], strict=True):
            ours[member], theirs[member] = mine, its
            assert (mine.mu, mine.sigma) == (its.mu, its.sigma)


def test_a_newcomer_has_a_thousand_points():
    assert Rating().points == 1000


def test_a_computer_for_a_partner_is_no_way_to_be_the_underdog():
    pair = [Finish(2, 3, 1), Finish(3, 3, 1)]
    alone = rate([Finish(1, 1, 0), *pair], [Rating()] * 3)
    partnered = rate([Finish(1, 1, 0), *pair, Finish(4, 1, 0)], [Rating()] * 4)
    assert alone == partnered[:3]


def test_whoever_resigns_from_a_winning_team_loses_alone():
    finishes = [Finish(1, 1, 0), Finish(2, 2, 1), Finish(3, 4, 0), Finish(4, 2, 1)]
    stayed, rival, resigned, _ = rate(finishes, [Rating()] * 4)
    assert stayed.mu > rival.mu > resigned.mu
    assert (stayed.wins, rival.wins, resigned.wins) == (1, 0, 0)


def test_partners_against_computers_are_no_contest_even_if_one_resigns():
    partners = [Finish(1, 1, 0), Finish(2, 4, 0)]
    assert not is_contest(partners)
    assert list(meetings(partners)) == []
