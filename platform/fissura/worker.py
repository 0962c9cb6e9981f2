"""What `celery --app fissura.worker` loads: the Celery app with its tasks and schedule."""

from fissura.bootstrap import start_django

start_django()

from fissura.jobs.broker import RUN_JOB, app  # noqa: E402
from fissura.jobs.kinds import Queue, periodic_tasks  # noqa: E402
from fissura.jobs.running import run_job  # noqa: E402

app.task(name=RUN_JOB)(run_job)


@app.task(name="fissura.run_periodic")
def run_periodic(name: str) -> None:
    periodic_tasks()[name].run()


app.conf.beat_schedule = {
    name: {
        "task": run_periodic.name,
        "args": [name],
        "schedule": task.seconds,
        "options": {"queue": Queue.GENERAL.value, "expires": task.seconds * 2},
    }
    for name, task in periodic_tasks().items()
}
