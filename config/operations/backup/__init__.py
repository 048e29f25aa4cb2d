"""The whole installation in one file, which either kind of database can read back."""

from config.operations.backup.files import opened, replacing
from config.operations.backup.lines import FORMAT, BackupError
from config.operations.backup.restoring import restore
from config.operations.backup.saving import save

__all__ = ["FORMAT", "BackupError", "opened", "replacing", "restore", "save"]
