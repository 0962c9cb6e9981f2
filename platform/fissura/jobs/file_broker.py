"""kombu's SQLAlchemy transport, fitted to a throw-away SQLite file in the data folder."""

from queue import Empty
from typing import Any

from django.conf import settings
from kombu.transport import sqlalchemy
from sqlalchemy import URL, Engine, create_engine, event, text
from sqlalchemy.exc import DatabaseError

_ANY_MESSAGE = text(
    "SELECT 1 FROM kombu_message JOIN kombu_queue ON queue_id = kombu_queue.id"
    " WHERE visible AND name = :queue LIMIT 1"
)


class Channel(sqlalchemy.Channel):
    def _engine_from_config(self) -> Engine:
        engine = create_engine(URL.create("sqlite", database=str(settings.BROKER_FILE)))
        event.listen(engine, "connect", lambda file, _: file.execute("PRAGMA synchronous=OFF"))
        return engine

    def _get(self, queue: str, timeout: float | None = None) -> Any:
        # kombu's own look takes the write lock and several times as long, at every idle poll.
        if not self.session.execute(_ANY_MESSAGE, {"queue": queue}).all():
            raise Empty
        message = super()._get(queue)
        # It only hides a delivered message, so the file would grow for ever.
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
