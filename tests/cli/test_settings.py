import re
from pathlib import Path

import pytest

from cogs.app.settings import SETTINGS, load
from cogs.runtime.config import Config
from engine.core.errors import Refused

ROOT = Path(__file__).parents[2]


def test_the_example_shows_every_setting_with_its_default(home):
    example = (ROOT / ".env.example").read_text("utf-8")
    assert set(re.findall(r"^#?(\w+)=", example, re.MULTILINE)) == set(SETTINGS)
    (home / ".env").write_text(example.replace("#PADDOCK", "PADDOCK"))
    assert load() == Config(home / "paddock.db")


def test_the_manual_lists_every_setting():
    manual = (ROOT / "docs/operating.md").read_text("utf-8")
    assert set(re.findall(r"^\| `([A-Z_]+)` \|", manual, re.MULTILINE)) == set(SETTINGS)


def test_the_environment_wins_over_the_file_unless_it_is_blank(home, monkeypatch):
    (home / ".env").write_text("DISCORD_TOKEN=saved\nPADDOCK_BACKUPS=3\n")
    monkeypatch.setenv("DISCORD_TOKEN", " ")
    monkeypatch.setenv("PADDOCK_BACKUPS", "5")
    assert (load().token, load().backups) == ("saved", 5)


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeffDISCORD_TOKEN=a.b-c.d_e\r\n",
        "  discord_token = a.b-c.d_e  # mine",
        "export DISCORD_TOKEN='a.b-c.d_e'",
        'DISCORD_TOKEN="Bot a.b-c.d_e"',
        "DISCORD_TOKEN=“a.b-c.d_e”",
        "DISCORD_TOKEN=a.b-c.d_e\nDISCORD_TOKEN=\n",
    ],
)
def test_a_token_is_read_as_people_save_it(home, saved):
    (home / ".env").write_bytes(saved.encode())
    assert load().token == "a.b-c.d_e"
    assert "a.b" not in repr(load())


def test_shards_are_numbers_and_ranges(home):
    (home / ".env").write_text("PADDOCK_SHARD_COUNT=8\nPADDOCK_SHARD_IDS=7, 0 - 2,2\nPADDOCK_ANIMATIONS=Off")
    assert (load().shard_ids, load().animations) == ([0, 1, 2, 7], False)


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        ("DISCORD_TOKEN=hush hush", "DISCORD_TOKEN must be the bot's token alone"),
        ("# A comment\n\n\nhush.hush.hush\n", "Line 4 of .* must look like NAME=value"),
        ("DISCORD_TOKEN: hush", "Line 1 of"),
        ("PADDOCK_BACKUP=3", "Did you mean PADDOCK_BACKUPS"),
        ("PADDOCK_ANIMATIONS=hush", "on or off"),
        ("PADDOCK_LOG_LEVEL=hush", "debug, info"),
        ("PADDOCK_REQUESTS_PER_SECOND=0", "a whole number from 1"),
        ("PADDOCK_BACKUPS=1.5", "a whole number"),
        ('PADDOCK_BACKUP_DIR="C:\\new"', "without double quotes"),
        ("PADDOCK_SHARD_IDS=0", "needs a PADDOCK_SHARD_COUNT"),
        ("PADDOCK_SHARD_COUNT=2\nPADDOCK_SHARD_IDS=1-2", "above its highest"),
        ("PADDOCK_SHARD_COUNT=4\nPADDOCK_SHARD_IDS=3-1", "such as"),
    ],
)
def test_a_bad_setting_is_named_and_its_value_is_not_repeated(home, saved, cause):
    (home / ".env").write_text(saved)
    with pytest.raises(Refused, match=cause) as refusal:
        load()
    assert "hush" not in str(refusal.value).replace(str(home), "")


def test_a_file_saved_as_utf_16_is_refused_with_the_cure(home):
    (home / ".env").write_text("DISCORD_TOKEN=a.b.c", "utf-16")
    with pytest.raises(Refused, match="not UTF-8"):
        load()
