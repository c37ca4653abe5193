"""`paddock simulate`: computers play each other, with no Discord. It knows no particular game."""

import json
from argparse import Namespace
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from functools import partial

from rich.console import Console
from rich.progress import track

from cli.simulate.arguments import configure, read_study
from cli.simulate.play import Failure, Played, Study, play_game
from cli.simulate.report import chart_png, print_failures, print_report
from cli.simulate.summary import Summary
from engine.core.errors import Refused

__all__ = ["configure", "run"]

_LARGEST_BATCH = 20


def run(args: Namespace) -> int:
    """Returns 1 if a game crashed, reached a dead end or had an endless round."""
    study = read_study(args)
    out, errors = (
        Console(stderr=stderr, markup=False, highlight=False, emoji=False) for stderr in (False, True)
    )
    summary = Summary(study)
    try:
        _prepare_files(args)
        with _games(study, range(args.first, args.first + args.games), args.jobs) as games:
            quiet = not errors.is_terminal
            for game in track(games, "Playing", args.games, console=errors, transient=True, disable=quiet):
                summary.add(game)
        if args.chart:
            args.chart.write_bytes(chart_png(summary))
    except OSError as error:
        raise Refused(f"Cannot write {error.filename or 'the pictures'}: {error.strerror}.") from error
    if args.json:
        print(json.dumps(summary.as_json(), indent=2))
    else:
        print_report(summary, out)
    if summary.failures:
        print_failures(summary, errors)
    return 1 if summary.failures else 0


def _prepare_files(args: Namespace) -> None:
    """A bad path should show before a long run, not after it."""
    if args.chart:
        if args.chart.suffix.lower() != ".png":
            raise Refused("The chart is a PNG, so its file name must end in .png.")
        args.chart.parent.mkdir(parents=True, exist_ok=True)
        new = not args.chart.exists()
        args.chart.open("ab").close()
        if new:
            args.chart.unlink()  # An interrupted run must not leave an empty picture.
    if args.boards:
        args.boards.mkdir(parents=True, exist_ok=True)


@contextmanager
def _games(study: Study, numbers: range, jobs: int) -> Iterator[Iterator[Played | Failure]]:
    """The results in order, so that even sums of fractions do not depend on the number of jobs."""
    jobs = min(jobs, len(numbers))
    if jobs == 1:
        yield map(partial(play_game, study), numbers)
        return
    pool = ProcessPoolExecutor(jobs)
    try:
        batch = min(_LARGEST_BATCH, 1 + len(numbers) // (8 * jobs))
        yield pool.map(partial(play_game, study), numbers, chunksize=batch)
    finally:
        pool.shutdown(cancel_futures=True)
