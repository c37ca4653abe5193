"""A tournament's posts: a round has opened, somebody did not show, it is over."""

import discord
from discord import ui

from cogs.ui import words
from cogs.ui.controls import Item, button, card, gallery, row
from cogs.ui.tournaments import cards, standings
from cogs.ui.tournaments.standings import Page
from engine.club.tournaments.hosted import News
from engine.core.phrases import counted

_MOST_TOLD = 64  # Discord pings 100 people from one message at most, and each takes room in it.
_MOST_NAMED = 6


def concerned(post: News, page: Page) -> list[int]:
    """The users to mention, best placed first. A round needs none: each table calls its own."""
    entrants = page.hosted.tournament.entrants
    if post.kind == "no_shows":
        players = [player for player in post.players if entrants[player].status == "no_show"]
    elif post.kind == "round":
        players = []
    else:
        still_in = [] if post.kind == "amended" else page.hosted.tournament.active
        players = [line.player for line in page.lines if line.player in (*page.hosted.winners, *still_in)]
    return [user for player in players[:_MOST_TOLD] if (user := entrants[player].user)]


def message(post: News, page: Page, told: list[int], podium: discord.File | None) -> ui.LayoutView:
    hosted = page.hosted
    controls: list[Item] = [cards.show_button(hosted)] if hosted.tournament.tables else []
    if post.kind == "no_shows":
        controls = [button("Rejoin", cards.JOIN, 0, hosted.id, "go")]
    mentions = " ".join(f"<@{user}>" for user in told)
    return card(
        _text(post, page), gallery(podium) if podium else "", mentions, row(*controls) if controls else ""
    )


def _names(page: Page, players: list[int]) -> str:
    names = [f"**{words.safe(page.names[player])}**" for player in players[:_MOST_NAMED]]
    rest = len(players) - len(names)
    return words.listed(names + [f"{rest} more"] * (rest > 0))


def _text(post: News, page: Page) -> str:
    hosted = page.hosted
    tournament, title = hosted.tournament, f"**{words.safe(standings.title(hosted))}**"
    match post.kind:
        case "round":
            tables = tournament.tables_of(post.round)
            if post.round > tournament.terms.rounds:
                return (
                    f"🏆 {title}: {_names(page, tables[0].players)} play the final in {cards.links(tables)}."
                )
            begun = f"🏆 {title}: round {post.round} of {tournament.terms.rounds} has begun."
            return words.lines(begun, cards.links(tables))
        case "no_shows":
            return (
                f"🏆 {title}: {_names(page, post.players)} made no move, "
                "and will not be seated again unless they rejoin."
            )
        case "put_off":
            return (
                f"🏆 {title} could not start on time. It now starts {words.when(tournament.starts_at, 'F')}."
            )
        case "amended":
            outcome = (
                f"It goes to {_names(page, hosted.winners)}." if hosted.winners else "It has no champion."
            )
            return f"🏆 {title}: an admin voided a game, which changes the result. {outcome}"
    return _ending(page, title)


def _ending(page: Page, title: str) -> str:
    hosted = page.hosted
    tournament = hosted.tournament
    assert tournament.ending
    verb = "wins" if len(hosted.winners) == 1 else "share"
    headline = f"{_names(page, hosted.winners)} {verb} {title}!" if hosted.winners else f"{title} is over"
    places = [
        f"{'🥇🥈🥉'[line.rank - 1]} {words.safe(page.names[line.player])} · {counted(line.points, 'point')}"
        for line in standings.leaders(page)[:_MOST_NAMED]
        if hosted.winners
    ]
    goes_on = tournament.ending in ("played", "too_few_left")
    series = "The next sign-up opens in a moment." if goes_on else "It does not repeat."
    return words.lines(
        f"### 🏆 {headline}",
        cards.ENDINGS[tournament.ending],
        "Games that have begun go on as ordinary ones." if tournament.running else "",
        *places,
        "-# The final decided the top places."
        if tournament.final and tournament.final.state == "finished"
        else "",
        series if tournament.terms.repeats else "",
    )
