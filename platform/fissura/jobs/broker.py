import logging

from celery import Celery
from django.conf import settings
from django.utils import timezone

from fissura.jobs.kinds import job_kinds
from fissura.jobs.models import Job

logger = logging.getLogger(__name__)

RUN_JOB = "fissura.run_job"

app = Celery("fissura", broker=settings.BROKER_URL)
app.conf.update(
    task_ignore_result=True,
    task_publish_retry=False,
    worker_prefetch_multiplier=1,
    worker_hijack_root_logger=False,
    worker_enable_remote_control=False,
    broker_connection_timeout=1,
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    beat_schedule_filename=str(settings.DATA_FOLDER / "beat-schedule"),
)


def send(job: Job) -> None:
    """Tell the workers about a job. If the broker is down, recovery tells them later."""
    queue = job_kinds()[job.kind].queue
    try:
        with app.connection_for_write() as connection:
            connection.ensure_connection(max_retries=0)
            app.send_task(RUN_JOB, [job.pk], queue=queue.value, connection=connection)
    except Exception as error:  # each transport raises its own kinds
        logger.warning("Job %s waits for the broker: %s", job.pk, error)
    else:
        Job.objects.filter(pk=job.pk).update(sent_at=timezone.now())
