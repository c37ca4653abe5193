"""What the operator has chosen. `cogs.app.settings` reads it."""

from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True)
class Config:
    database: Path
    token: str = field(default="", repr=False)
    animations: bool = True
    requests_per_second: int = 48
    presses_per_second: int = 20
    shard_count: int | None = None  # None lets Discord choose.
    shard_ids: list[int] | None = None
    backups: int = 7  # How many daily backups to keep. 0 takes none.
    backup_dir: Path | None = None
    log_level: str = "INFO"

    @property
    def backup_folder(self) -> Path:
        return self.backup_dir or self.database.parent / "backups"
