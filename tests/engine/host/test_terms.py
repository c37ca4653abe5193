from dataclasses import replace

import msgspec
import pytest

from engine.core.errors import Refused
from engine.core.options import Preset
from engine.host.terms import Terms
from engine.registry import GAMES
from tests.engine.host.scramble import SCRAMBLE

STANDARD = Terms.standard(SCRAMBLE)


def test_each_option_changes_alone_and_changes_what_players_must_accept():
    changes = [{}, {"Heap": "20"}, {"PACE": "Quick"}, {"rated": "no"}, {"level": "hard"}]
    chosen = [STANDARD.with_options(change) for change in changes]
    assert [(terms.options["heap"], terms.pace, terms.rated, terms.level) for terms in chosen] == [
        ("40", "day", True, "normal"),
        ("20", "day", True, "normal"),
        ("40", "quick", True, "normal"),
        ("40", "day", False, "normal"),
        ("40", "day", True, "hard"),
    ]
    assert len({terms.digest for terms in chosen}) == 5
    assert all(terms.with_options({}) == terms for terms in chosen)


def test_a_preset_resets_the_games_options_and_keeps_the_hosts():
    custom = STANDARD.with_options({"heap": "20", "pace": "live"})
    assert (custom.preset, STANDARD.preset) == (None, "Standard")
    assert custom.with_preset("standard") == STANDARD.with_options({"pace": "live"})
    with pytest.raises(Refused, match="presets are: Standard"):
        custom.with_preset("Other")


def test_a_rematch_under_newer_rules_keeps_the_pace_the_stakes_and_the_preset(monkeypatch):
    old = replace(SCRAMBLE, presets=[*SCRAMBLE.presets, Preset("Short", "", {"heap": "20"})])
    new = replace(old, presets=[*SCRAMBLE.presets, Preset("Short", "", {"heap": "9"})], rules_version=2)
    monkeypatch.setitem(GAMES, "scramble", replace(new, earlier=[old]))
    hosts = {"pace": "live", "rated": "no", "level": "easy"}
    short, custom = (STANDARD.with_options(hosts | {"heap": heap}) for heap in ("20", "21"))
    assert msgspec.structs.replace(short, locked=True, tournament=1).under(old) == short
    assert short.under(new) == Terms.standard(new).with_options(hosts | {"heap": "9"})
    assert custom.under(new) == Terms.standard(new).with_options(hosts)
