"""A summary for people: tables for the terminal, and a chart."""

from rich import box
from rich.console import Console
from rich.table import Table

from cli.simulate.summary import Summary
from engine.core.phrases import counted
from engine.registry import GAMES

_FAILURES_SHOWN = 3


def print_report(summary: Summary, console: Console) -> None:
    study, finished = summary.study, len(summary.rounds)
    rounds = f"{GAMES[study.key].round_name}s"
    options = ", ".join(f"{key}={value}" for key, value in study.options.items())
    console.print(_title(summary), style="bold")
    console.print(f"Players: {', '.join(study.players)}, with seats rotated. Seed: {study.seed}.")
    others = "drawn at random" if study.vary else "defaults"
    console.print(f"Options: {f'{options}, and otherwise ' if options else ''}{others}.")
    console.print(f"Finished: {finished:,} of {summary.games:,}.")
    if summary.unfinished:
        console.print(f"Cut off after {study.max_rounds} {rounds}, and left out: {summary.unfinished:,}.")
    if not finished:
        return
    console.print(
        f"Length in {rounds}: median {summary.rounds_median:g}, 95th percentile {summary.rounds_p95}, "
        f"range {min(summary.rounds)} to {max(summary.rounds)}."
    )
    tables = [
        _table(
            [kind.capitalize(), "Wins", "95% interval", "Played"],
            [[r.label, f"{r.rate:.1%}", f"{r.low:.1%} to {r.high:.1%}", f"{r.played:,}"] for r in rates],
        )
        for kind, rates in summary.rates().items()
    ]
    endings = [[why, f"{games / finished:.1%}"] for why, games in summary.endings.most_common()]
    tables.append(_table(["Ending", "Games"], endings))
    if tallies := summary.tallies():
        tables.append(
            _table(["Per game", "Mean"], [[name, f"{mean:,.2f}"] for name, mean in tallies.items()])
        )
    for table in tables:
        console.print()
        console.print(table)


def print_failures(summary: Summary, console: Console) -> None:
    for failure in summary.failures[:_FAILURES_SHOWN]:
        options = " ".join(f"{key}={value}" for key, value in failure.options.items()) or "default options"
        console.print(
            f"Game {failure.number} failed ({failure.players} players, {options}):", style="bold red"
        )
        console.print(failure.traceback, soft_wrap=True)
    console.print(
        f"{len(summary.failures):,} of {summary.games:,} games failed. "
        f"To play the first again, add: --first {summary.failures[0].number} --games 1",
        soft_wrap=True,
    )


def chart_png(summary: Summary) -> bytes:
    from render.chart import rates_png

    sections = {
        f"Wins by {kind}": [(rate.label, rate.rate, rate.low, rate.high) for rate in rates]
        for kind, rates in summary.rates().items()
    }
    return rates_png(_title(summary), sections)


def _title(summary: Summary) -> str:
    return f"{GAMES[summary.study.key].title}: {counted(summary.games, 'game')}"


def _table(headings: list[str], rows: list[list[str]]) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    table.add_column(headings[0], min_width=24)
    for heading in headings[1:]:
        table.add_column(heading, justify="right")
    for row in rows:
        table.add_row(*row)
    return table
