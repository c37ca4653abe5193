"""The operator's settings: from the environment, or else from `.env` in the current folder."""

import io
import os
import re
from collections.abc import Callable
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from dotenv.parser import parse_stream
from platformdirs import user_data_path

from cogs.runtime.config import Config
from engine.core.errors import Refused

ENV_FILE = Path(".env")
_MOST_SHARDS = 100_000


def require_token(config: Config) -> str:
    if not config.token:
        raise Refused(
            f"DISCORD_TOKEN is not set. Put your bot's token in {ENV_FILE.absolute()} as "
            "DISCORD_TOKEN=... (docs/setup.md shows how to get one)."
        )
    return config.token


def _token(text: str) -> str:
    token = text.strip("\"'“”‘’").removeprefix("Bot ").strip()
    if not re.fullmatch(r"[\w.-]+", token, re.ASCII):
        raise ValueError("the bot's token alone: letters, digits, dots, dashes and underscores")
    return token


def _path(text: str) -> Path:
    if not text.isprintable():  # In double quotes, "C:\new" holds a line break.
        raise ValueError("a path; write it without double quotes if it has backslashes")
    return Path(os.path.expanduser(os.path.expandvars(text))).absolute()  # noqa: PTH111


def _switch(text: str) -> bool:
    if text.lower() not in ("on", "true", "yes", "1", "off", "false", "no", "0"):
        raise ValueError("on or off")
    return text.lower() in ("on", "true", "yes", "1")


def _number(least: int, most: int = 10**9) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not (re.fullmatch(r"\d{1,10}", text) and least <= int(text) <= most):
            raise ValueError(f"a whole number from {least} to {most}")
        return int(text)

    return read


def _shards(text: str) -> list[int]:
    shards: set[int] = set()
    for part in re.sub(r"\s*[-–]\s*", "-", text).replace(",", " ").split() or [text]:
        ends = re.fullmatch(r"(\d{1,5})(?:-(\d{1,5}))?", part)
        if not (ends and (span := range(int(ends[1]), int(ends[2] or ends[1]) + 1))):
            raise ValueError("shard numbers, such as 0,1 or 0-3")
        shards.update(span)
    return sorted(shards)


def _level(text: str) -> str:
    if text.upper() not in ("DEBUG", "INFO", "WARNING", "ERROR"):
        raise ValueError("debug, info, warning or error")
    return text.upper()


# Each setting's field in Config, and its reader, whose ValueError says what the value must be.
SETTINGS: dict[str, tuple[str, Callable[[str], object]]] = {
    "DISCORD_TOKEN": ("token", _token),
    "PADDOCK_DB": ("database", _path),
    "PADDOCK_BACKUPS": ("backups", _number(0)),
    "PADDOCK_BACKUP_DIR": ("backup_dir", _path),
    "PADDOCK_LOG_LEVEL": ("log_level", _level),
    "PADDOCK_ANIMATIONS": ("animations", _switch),
    "PADDOCK_PRESSES_PER_SECOND": ("presses_per_second", _number(1)),
    "PADDOCK_REQUESTS_PER_SECOND": ("requests_per_second", _number(1)),
    "PADDOCK_SHARD_COUNT": ("shard_count", _number(1, _MOST_SHARDS)),
    "PADDOCK_SHARD_IDS": ("shard_ids", _shards),
}


def load() -> Config:
    """A blank setting counts as not set. No message repeats a value: it could be a misplaced token."""
    saved = _read_env_file()
    fields: dict[str, Any] = {"database": user_data_path("paddock", appauthor=False) / "paddock.db"}
    for name, (key, read) in SETTINGS.items():
        if text := os.environ.get(name, "").strip() or saved.get(name):
            try:
                fields[key] = read(text)
            except ValueError as wanted:
                raise Refused(f"{name} must be {wanted}.") from None
    config = Config(**fields)
    if config.shard_ids and config.shard_ids[-1] >= (config.shard_count or 0):
        raise Refused("PADDOCK_SHARD_IDS needs a PADDOCK_SHARD_COUNT above its highest number.")
    return config


def _read_env_file() -> dict[str, str]:
    path = ENV_FILE.absolute()
    try:
        text = path.read_text("utf-8-sig") if path.is_file() else ""
    except UnicodeError:
        raise Refused(f"{path} is not UTF-8 text. Save it again with that encoding.") from None
    except OSError as error:
        raise Refused(f"Cannot read {path}: {error.strerror}.") from None
    saved = {}
    for entry in parse_stream(io.StringIO(text)):
        blanks = entry.original.string.removesuffix(entry.original.string.lstrip()).count("\n")
        where = f"Line {entry.original.line + blanks} of {path}"
        if entry.error or (entry.key and entry.value is None):
            raise Refused(f"{where} must look like NAME=value.")
        name = (entry.key or "").upper()
        if name.startswith("PADDOCK") and name not in SETTINGS:
            (nearest,) = get_close_matches(name, SETTINGS, 1, cutoff=0)
            raise Refused(f"{where} sets {name}, which is not a setting. Did you mean {nearest}?")
        if value := (entry.value or "").strip():
            saved[name] = value
    return saved
