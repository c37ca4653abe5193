"""The operator's settings."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from dotenv import dotenv_values
from platformdirs import user_data_path


@dataclass(frozen=True)
class Config:
    database: Path
    token: str = field(default="", repr=False)
    animations: bool = True
    requests_per_second: int = 48
    presses_per_second: int = 20
    shard_count: int | None = None  # None lets Discord choose.
    shard_ids: list[int] | None = None


def load() -> Config:
    values = {**dotenv_values(".env", encoding="utf-8-sig"), **os.environ}
    database = values.get("PADDOCK_DB") or user_data_path("paddock") / "paddock.db"
    return Config(Path(database).expanduser(), (values.get("DISCORD_TOKEN") or "").strip())
