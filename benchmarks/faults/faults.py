"""The faults. Each strikes once, and returns when labelling works again."""

import resource
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

import psutil
from celery import Celery

from benchmarks.faults.disks import SmallDisk
from benchmarks.faults.work import PATIENCE_SECONDS
from benchmarks.support.services import wait_until

if TYPE_CHECKING:
    from benchmarks.faults.scene import Scene

WORKER_OF = {"import": "general", "train": "model", "score": "model"}
FULL_DISK_SECONDS = 3


class Fault(NamedTuple):
    name: str
    strike: "Callable[[Scene], None]"


def faults_for(scene: "Scene") -> list[Fault]:
    faults = [
        Fault(f"kill -9 {victim} during {kind}", partial(kill, service=service, during=kind))
        for kind, worker in WORKER_OF.items()
        for victim, service in (("web", "web"), ("the worker", worker))
    ]
    faults += [
        Fault("kill -9 beat", partial(kill, service="beat", during="import")),
        Fault("deliver messages twice", repeat_messages),
        Fault("fill the disk", fill_disk),
        Fault("remove an image", remove_image),
        Fault("corrupt the active model's file", corrupt_model),
    ]
    faults += [
        Fault(f"use up {name} during {kind}", partial(use_up_space, disk=disk, during=kind))
        for name, disk in scene.disks.items()
        for kind in WORKER_OF
    ]
    if scene.postgres:
        faults += [
            Fault("crash and restart PostgreSQL", restart_postgres),
            Fault("flush Redis", flush_redis),
            Fault("stop Redis while people label", stop_redis),
        ]
    return faults


def kill(scene: "Scene", service: str, during: str) -> None:
    scene.work.wait_until_running(during)
    victim = scene.site.process(service)
    for process in [*victim.children(), victim]:
        with suppress(psutil.NoSuchProcess):
            process.kill()
    scene.work.note_struck(*(kind for kind, worker in WORKER_OF.items() if worker == service))


def repeat_messages(scene: "Scene") -> None:
    """For jobs that wait, run and have finished alike."""
    scene.work.start("import")
    with _broker(scene) as broker:
        for job in scene.work.jobs()[:10] * 2:
            queue = WORKER_OF.get(job["kind"], "model")
            broker.send_task("fissura.run_job", [job["id"]], queue=queue)


def fill_disk(scene: "Scene") -> None:
    """With a file size limit of zero, every write of Fissura's fails, and nobody else's."""
    scene.work.wait_until_running("import")
    assert scene.site.server is not None
    supervisor = psutil.Process(scene.site.server.pid)
    soft, hard = supervisor.rlimit(resource.RLIMIT_FSIZE)
    for limit, seconds in ((0, FULL_DISK_SECONDS), (soft, 0)):
        for process in supervisor.children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                process.rlimit(resource.RLIMIT_FSIZE, (limit, hard))
        time.sleep(seconds)


def use_up_space(scene: "Scene", disk: SmallDisk, during: str) -> None:
    scene.work.wait_until_running(during)
    with disk.full():
        time.sleep(FULL_DISK_SECONDS)
    if scene.postgres and not scene.postgres.is_running():
        scene.postgres.start()  # it gives up without room for its log; Docker would restart it


def remove_image(scene: "Scene") -> None:
    name = scene.site.call("benchmarks.faults.inside.next_image", sorted(scene.removed))
    scene.removed.add(name)
    scene.stored(name).unlink()


def corrupt_model(scene: "Scene") -> None:
    """Nobody approves anything until the file is whole again."""
    path = scene.stored(scene.site.call("benchmarks.faults.inside.active_model_file"))
    whole = path.read_bytes()
    with path.open("r+b") as file:
        file.write(b"corrupt!")
    scene.work.start("score")
    wait_until(lambda: path.read_bytes() == whole, "the model to be mended", PATIENCE_SECONDS)


def restart_postgres(scene: "Scene") -> None:
    assert scene.postgres is not None
    scene.work.wait_until_running("import")
    scene.postgres.stop()
    scene.postgres.start()


def flush_redis(scene: "Scene") -> None:
    scene.work.start("train")
    scene.work.start("score")
    with _broker(scene) as broker, broker.connection_for_write() as connection:
        connection.default_channel.client.flushall()  # type: ignore[attr-defined]


def stop_redis(scene: "Scene") -> None:
    assert scene.redis is not None
    scene.redis.stop()
    scene.work.start("import")
    scene.wait_for_labels(len(scene.crowd.sessions))
    scene.redis.start()


def _broker(scene: "Scene") -> Celery:
    url = scene.redis.url if scene.redis else f"sqla+sqlite:///{scene.site.data}/broker.sqlite3"
    return Celery(broker=url, set_as_current=False, fixups=[])
