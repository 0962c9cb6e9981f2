"""kombu's SQLAlchemy transport, fitted to a throw-away SQLite file in the data folder."""

from typing import Any

from django.conf import settings
from kombu.transport import sqlalchemy
from sqlalchemy import URL, Engine, create_engine, event
from sqlalchemy.exc import DatabaseError


class Channel(sqlalchemy.Channel):
    def _engine_from_config(self) -> Engine:
        engine = create_engine(URL.create("sqlite", database=str(settings.BROKER_FILE)))
        event.listen(engine, "connect", lambda file, _: file.execute("PRAGMA synchronous=OFF"))
        return engine

    def _get(self, queue: str, timeout: float | None = None) -> Any:
        """kombu only hides a delivered message, so the file would grow for ever."""
        message = super()._get(queue)
        self.session.query(self.message_cls).filter_by(visible=False).delete()
        self.session.commit()
        return message

    def close(self) -> None:
        super().close()
        if self._session is not None:
            self._session.close()


class Transport(sqlalchemy.Transport):
    Channel = Channel
    polling_interval = 0.5
    # Includes the clash of two processes that declare a new queue at once: both just reconnect.
    connection_errors = (DatabaseError,)  # type: ignore[assignment]
