"""The whole installation in one file, which either kind of database can read back."""

from config.backup.files import opened, replacing
from config.backup.lines import FORMAT, BackupError
from config.backup.restoring import restore
from config.backup.saving import save

__all__ = ["FORMAT", "BackupError", "opened", "replacing", "restore", "save"]
