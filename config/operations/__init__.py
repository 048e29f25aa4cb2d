"""Looking after an installation: backups, migrations, status, logs and the demo."""
