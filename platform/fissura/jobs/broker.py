import logging
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from celery import Celery
from django.conf import settings
from django.db.models.functions import Now
from kombu import Connection

from fissura.jobs.kinds import Queue, job_kinds
from fissura.jobs.models import Job, JobState

logger = logging.getLogger(__name__)

RUN_JOB = "fissura.run_job"
RESEND_AFTER = timedelta(seconds=10)

app = Celery("fissura")
app.conf.update(
    task_ignore_result=True,
    task_publish_retry=False,
    worker_prefetch_multiplier=1,
    worker_enable_remote_control=False,
    worker_cancel_long_running_tasks_on_connection_loss=True,  # else Celery warns
    broker_connection_timeout=1,
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    broker_channel_error_retry=True,
)
if settings.REDIS_URL:
    _options = {"socket_connect_timeout": 1, "socket_timeout": 5}
    # Recovery sends lost messages again, so Redis need not hold them until they are acknowledged.
    # It must not: a worker whose acknowledgement fails in an outage never takes another message.
    _options["ack_emulation"] = False
    app.conf.update(broker_url=settings.REDIS_URL, broker_transport_options=_options)
else:
    app.conf.update(broker_url="sqlite://", broker_transport="fissura.jobs.file_broker:Transport")


def send(job: Job) -> None:
    """Tell the workers about a job. If the broker is down, recovery tells them later."""
    queue = job_kinds()[job.kind].queue
    try:
        with connected() as connection:
            app.send_task(RUN_JOB, [job.pk], queue=queue.value, connection=connection)
    except Exception as error:  # each transport raises its own kinds
        logger.warning("Job %s waits for the broker: %s", job.pk, error)
    else:
        unclaimed = Job.objects.filter(pk=job.pk, state=JobState.QUEUED, attempt=job.attempt)
        unclaimed.update(resend_at=Now() + RESEND_AFTER)


def waiting_messages(queue: Queue) -> int:
    with connected() as connection:
        channel: Any = connection.default_channel
        return int(channel.queue_declare(queue.value).message_count)


@contextmanager
def connected() -> Iterator[Connection]:
    """A connection that fails at once while the broker is down."""
    with app.connection_for_write() as connection:
        connection.ensure_connection(max_retries=0)
        yield connection
