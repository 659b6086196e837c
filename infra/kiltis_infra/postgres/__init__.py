"""Connections, migrations, backups, and how nodes keep in step: heartbeat, wake-ups and locks."""
