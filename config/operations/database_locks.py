"""A lock that one process holds across a PostgreSQL database, for as long as it needs."""

from django.db import DEFAULT_DB_ALIAS, connections

MIGRATING = 0x626F6E01
SERVING_EMBEDDED = 0x626F6E02


class DatabaseLock:
    """Held by an open transaction on a connection of its own.

    A session's lock would not do: behind PgBouncer the session goes on to serve other clients.
    """

    def __init__(self, key: int) -> None:
        self._key = key
        self._connection = connections.create_connection(DEFAULT_DB_ALIAS)
        self._connection.inc_thread_sharing()

    def take(self) -> None:
        self._select("pg_advisory_xact_lock")

    def try_to_take(self) -> bool:
        """True if it is free or still ours. Raises a database error if the connection is lost."""
        return bool(self._select("pg_try_advisory_xact_lock"))

    def release(self) -> None:
        self._connection.close()

    def _select(self, function: str) -> object:
        try:
            if self._connection.connection is None:
                self._connection.ensure_connection()
                self._connection.set_autocommit(False)
            with self._connection.cursor() as cursor:
                cursor.execute(f"SELECT {function}(%s)", [self._key])
                return cursor.fetchone()[0]
        except Exception:
            self.release()  # the next try connects anew
            raise
