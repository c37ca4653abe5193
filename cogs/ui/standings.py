"""Leaderboards, profiles, records and champions, as pictures and as words."""

import csv
import re
from collections.abc import Sequence
from io import StringIO

from cogs.ui import words
from data.standings.ladders import Ladder, Page, Rung
from data.standings.members import Named
from data.standings.profiles import Profile, Record
from data.standings.ratings import ALL_GAMES, ALL_TIME
from data.standings.seasons import Season
from engine.club.ratings import ESTABLISHED
from engine.core.phrases import counted, ordinal
from engine.host.clocks import DAY, HOUR, MINUTE
from engine.host.people import FORMER_PLAYER
from engine.registry import GAMES
from render.names import drawable, drawable_title
from render.standings import Card, GameRating, Rival, Row

PROVISIONAL = f"? is provisional: under {ESTABLISHED} rated games, and ranked below those with more."
NOTHING_YET = "No rated games yet. It takes two people and `/play`."

_MOST_TROPHIES = 10
# Where a spreadsheet would begin a formula. Some take a semicolon for the end of a cell.
_FORMULA = re.compile(r"(^|;)(?=[\s\"]*[=+\-@＝＋－＠])")


def title_of(key: str) -> str:
    return "All games" if key == ALL_GAMES else GAMES[key].title if key in GAMES else key


def period_of(ladder: Ladder) -> str:
    return "All time" if ladder.season == ALL_TIME else f"Season {ladder.season}"


def _plain(who: Named) -> str:
    return words.plain(who.name) or words.plain(who.username) or FORMER_PLAYER


def name(who: Named) -> str:
    return words.safe(_plain(who))


def _drawn(who: Named) -> str:
    return drawable(_plain(who), who.username, "Player")


def _rating(points: int, games: int) -> str:
    return f"{points}{'?' if games < ESTABLISHED else ''}"


def _shown(page: Page) -> list[Rung]:
    return [*page.rungs, page.own] if page.own and page.own not in page.rungs else page.rungs


def rows(page: Page) -> list[Row]:
    return [
        Row(r.rank, _drawn(r.who), r.points, r.games, r.wins, r.provisional, r == page.own)
        for r in _shown(page)
    ]


def table(page: Page, markdown: bool) -> str:
    """The picture's twin."""
    lines = []
    for rung in _shown(page):
        who = (f"**{name(rung.who)}**" if markdown else _plain(rung.who)) + " (you)" * (rung == page.own)
        record = f"won {rung.wins} of {rung.games}"
        lines.append(f"{ordinal(rung.rank)} {who} · {_rating(rung.points, rung.games)} · {record}")
    if any(rung.provisional for rung in _shown(page)):
        lines.append("-# " * markdown + PROVISIONAL)
    return "\n".join(lines) or NOTHING_YET


def _duration(seconds: float) -> str:
    if seconds >= 2 * DAY:
        return f"{round(seconds / DAY)} days"
    if seconds >= HOUR:
        hours, minutes = divmod(int(seconds // MINUTE), MINUTE)
        return f"{hours} h {minutes} min" if minutes and hours < 10 else f"{round(seconds / HOUR)} h"
    return f"{int(seconds // MINUTE)} min" if seconds >= MINUTE else f"{int(seconds)} s"


def profile_card(who: Named, profile: Profile) -> Card:
    overall = profile.overall
    return Card(
        name=_drawn(who),
        rating=overall.points if overall else None,
        provisional=overall is not None and overall.provisional,
        rank=overall.rank if overall else None,
        history=profile.history,
        games=overall.games if overall else 0,
        wins=overall.wins if overall else 0,
        rivals=[Rival(_drawn(rival.who), rival.wins, rival.losses, rival.ties) for rival in profile.rivals],
        reply_time=None if profile.reply_seconds is None else _duration(profile.reply_seconds),
        favourite_build=profile.build,
        trophies=[drawable_title(title) for title in profile.trophies],
        ratings=[
            GameRating(title_of(key), points, games, games < ESTABLISHED)
            for key, points, games in profile.by_game
        ],
    )


def profile_text(who: Named, profile: Profile, markdown: bool) -> str:
    write = name if markdown else _plain
    lines = ["### " * markdown + write(who)]
    if overall := profile.overall:
        standing = f"{ordinal(overall.rank)} on this server · won {overall.wins} of {overall.games}"
        lines.append(f"Rating {_rating(overall.points, overall.games)} · {standing}")
        lines.append("Lately: " + " → ".join(map(str, profile.history[-6:])))
    else:
        lines.append(NOTHING_YET)
    if profile.trophies:
        won = map(words.safe if markdown else words.plain, profile.trophies[:_MOST_TROPHIES])
        lines.append(f"🏆 Won {counted(len(profile.trophies), 'tournament')}: {', '.join(won)}")
    for key, points, games in profile.by_game:
        lines.append(f"{title_of(key)}: {_rating(points, games)} after {counted(games, 'game')}")
    if profile.reply_seconds is not None:
        lines.append(f"Usual reply: {_duration(profile.reply_seconds)}")
    if profile.build:
        lines.append(f"Favourite build: {profile.build}")
    for rival in profile.rivals:
        tied = f", tied {rival.ties}" if rival.ties else ""
        lines.append(f"Against {write(rival.who)}: won {rival.wins}, lost {rival.losses}{tied}")
    if overall and overall.provisional:
        lines.append("-# " * markdown + PROVISIONAL)
    return "\n".join(lines)


def records(key: str, found: Sequence[Record]) -> str:
    def naturally(record: Record) -> str:
        return re.sub(r"\d+", lambda digits: digits[0].zfill(9), record.title)

    lines = [
        f"{record.title}: **{record.shown}** · {name(record.who)} · game {record.game}"
        for record in sorted(found, key=naturally)
    ]
    return "\n".join([f"### {title_of(key)} records", *lines]) if lines else ""


def champions(season: Season, leaders: dict[str, list[Rung]]) -> str:
    lines = [
        f"### 🏆 Season {season.number}",
        f"-# <t:{int(season.began)}:D> to <t:{int(season.ends or 0)}:D>",
    ]
    for key, rungs in leaders.items():
        if rungs:
            who = " and ".join(f"**{name(rung.who)}**" for rung in rungs[:2])
            more = f" and {len(rungs) - 2} more" if len(rungs) > 2 else ""
            lines.append(f"{title_of(key)}: {who}{more} · {rungs[0].points}")
    return "\n".join(lines if any(leaders.values()) else [*lines, "Its games were voided."])


def season_state(season: Season) -> str:
    if season.ends is None:
        return f"Season {season.number} runs until an admin closes it."
    return f"Season {season.number} ends <t:{int(season.ends)}:R>."


def cell(text: str) -> str:
    """A user's text, which a spreadsheet must not take for a formula."""
    return _FORMULA.sub(r"\1'", words.plain(text))


def csv_file(rows: Sequence[Sequence[object]]) -> bytes:
    """With a byte-order mark, or Excel would garble names."""
    file = StringIO()
    csv.writer(file).writerows(rows)
    return file.getvalue().encode("utf-8-sig")


def spreadsheet(rungs: Sequence[Rung]) -> bytes:
    rows: list[list[object]] = [["rank", "name", "username", "rating", "games", "wins", "provisional"]]
    for rung in rungs:
        names = cell(_plain(rung.who)), cell(rung.who.username)
        rows.append(
            [rung.rank, *names, rung.points, rung.games, rung.wins, "yes" if rung.provisional else "no"]
        )
    return csv_file(rows)
