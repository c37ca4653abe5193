"""Derby: train a horse, race it each week, and be the last trainer with money."""

from dataclasses import replace
from functools import partial

from engine.core.contract import Game
from engine.games.derby import describe, menus, options, review, rules, state, topics, trainers, week

FIRST_DERBY = Game(
    key="derby",
    title="Derby",
    blurb="Train a horse, race it every week, and be the last trainer with money.",
    goal=(
        "**Be the last trainer with money.** Each week you pay an entry fee and may pay for training. "
        "The first places in the race win prizes. If you cannot pay the next entry, you are out."
    ),
    round_name="week",
    options=options.FIRST_OPTIONS,
    presets=options.FIRST_PRESETS,
    topics=topics.FIRST_TOPICS,
    seats=lambda options: range(2, 5),
    waits=options.waits,
    state=state.State,
    setup=partial(week.setup, rules.FIRST),
    prompts=menus.prompts,
    apply=week.apply,
    view=state.view,
    standing=state.standing,
    review=review.review,
    choose=trainers.choose,
    describe=describe.describe,
    secrets=describe.secrets,
    plans=trainers.PLANS,
    ranked=state.ranked,
    rules_version=rules.FIRST.version,
    upgrades=[state.gather_terms],
)

DERBY = replace(
    FIRST_DERBY,
    options=options.SECOND_OPTIONS,
    presets=options.SECOND_PRESETS,
    topics=topics.SECOND_TOPICS,
    setup=partial(week.setup, rules.SECOND),
    rules_version=rules.SECOND.version,
    earlier=[FIRST_DERBY],
)
