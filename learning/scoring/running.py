"""The scoring job. Any number of them work side by side, one on each worker."""

import time
from collections import deque
from collections.abc import Iterator
from datetime import timedelta
from itertools import chain
from typing import Any

from django.db import transaction
from django.utils import timezone

from annotation.predictions.storing import Scored, active_scorer
from annotation.roads.models import Frame
from fissura.accounts.models import Project
from fissura.errors import InputError
from fissura.jobs.heartbeat import CancelledError
from fissura.jobs.kinds import Queue, job_kinds
from fissura.jobs.models import Job, JobState
from fissura.progress import Progress
from learning.engine.examples import Picture
from learning.engine.inference import predict
from learning.engine.model import Model
from learning.engine.prediction import Prediction
from learning.jobs import SCORE
from learning.scoring.chunks import claim_chunk, free_chunks, plan_chunks, release_chunks
from learning.scoring.familiarity import flag_unfamiliar_surveys
from learning.scoring.models import Chunk, Sweep
from learning.scoring.ranking import rank, rank_without_model
from learning.scoring.requesting import request_scoring
from learning.scoring.results import scored, store_chunk
from learning.scoring.sweeps import lacking_score, note_what_is_known, sweep_of, update_sweep
from learning.scoring.tidying import delete_unused_maps
from learning.training.examples import picture_of
from learning.versions.loading import load_version
from learning.versions.lookup import active_version, lock_versions
from learning.versions.models import Version

RANK_EVERY = timedelta(seconds=60)
TURN_SECONDS = 60  # after which another project's scoring gets the worker


def score_pool(job: Job, progress: Progress) -> dict[str, Any]:
    project, version = job.project, active_version(job.project)
    if sweep_of(project).problem:
        return {"scored": 0}
    try:
        if version:
            return {"scored": _Shift(job, version, progress).work(), "model": version.number}
        if not active_scorer(project):
            _order_without_model(project, progress)
        return {"scored": 0}
    except CancelledError:
        update_sweep(project, problem="Scoring was cancelled.")
        raise
    except InputError as error:
        if active_version(project) == version:
            update_sweep(project, problem=str(error))
        raise


def _order_without_model(project: Project, progress: Progress) -> None:
    note_what_is_known(project)
    update_sweep(project, finished=False)
    rank_without_model(project, progress)
    if not active_scorer(project):
        update_sweep(project, finished=True, ranked_at=timezone.now())


class _Shift:
    """One job's share of a sweep: it takes chunk after chunk until it runs out or gives way."""

    def __init__(self, job: Job, version: Version, progress: Progress) -> None:
        self.job, self.version, self.project, self.progress = job, version, job.project, progress
        self.started, self.started_at = time.monotonic(), timezone.now()
        self.claimed: deque[tuple[Chunk, list[Frame]]] = deque()
        self.ran_out = False

    def work(self) -> int:
        release_chunks(self.job)  # those of an attempt that crashed
        try:
            count = self._score(load_version(self.version))
        finally:
            release_chunks(self.job)
        if count and self._seems_done():
            # The last plan passed over the chunks under way, whose framing may have changed.
            plan_chunks(self.version)
        if self._seems_done():
            self._finish()
        return count

    def _seems_done(self) -> bool:
        return self.ran_out and self._is_wanted() and not self.version.chunks.exists()

    def _score(self, model: Model) -> int:
        count = 0
        # One stream for all chunks, so that decoding keeps ahead of the network between them.
        stream = predict(model, self._pictures())
        for first in stream:
            chunk, frames = self.claimed.popleft()
            results = self._collect(frames, chain([first], stream))
            if not self._is_wanted():
                break
            count += store_chunk(self.version, chunk, results)
            self._rank_now_and_then()
        return count

    def _collect(
        self, frames: list[Frame], stream: Iterator[Prediction | InputError]
    ) -> dict[int, Scored | InputError]:
        sweep = sweep_of(self.project)
        results: dict[int, Scored | InputError] = {}
        for frame, result in zip(frames, stream, strict=False):
            if isinstance(result, Prediction):
                results[frame.pk] = scored(self.version, frame, result)
            else:
                results[frame.pk] = result
            self.progress(min(sweep.done + len(results), sweep.total), sweep.total, "Scoring")
        return results

    def _pictures(self) -> Iterator[Picture]:
        while chunk := self._next_chunk():
            wanted = lacking_score(Frame.objects.filter(pk__in=chunk.frame_ids), self.version)
            if frames := list(wanted.prefetch_related("survey")):
                self.claimed.append((chunk, frames))
                yield from map(picture_of, frames)
            else:
                store_chunk(self.version, chunk, {})
            if self._must_give_way():
                request_scoring(self.project, spare=True)
                return

    def _next_chunk(self) -> Chunk | None:
        if not self._is_wanted():
            return None
        if not free_chunks(self.version).exists():
            plan_chunks(self.version)
        chunk = claim_chunk(self.version, self.job)
        self.ran_out = chunk is None
        if free_chunks(self.version).exists():
            # An idle worker takes this job and does the same, until every worker has one.
            request_scoring(self.project, spare=True)
        return chunk

    def _is_wanted(self) -> bool:
        return active_version(self.project) == self.version and not sweep_of(self.project).problem

    def _must_give_way(self) -> bool:
        if self.job.params.get("command"):
            return False
        kinds = [name for name, kind in job_kinds().items() if kind.queue == Queue.MODEL]
        waiting = Job.objects.filter(state=JobState.QUEUED, kind__in=kinds)
        if time.monotonic() - self.started < TURN_SECONDS:
            return waiting.exclude(kind=SCORE.name).exists()
        return waiting.exclude(kind=SCORE.name, project=self.project).exists()

    def _rank_now_and_then(self) -> None:
        """A long sweep should not leave people without variety until it ends."""
        now = timezone.now()
        if now - self.started_at < RANK_EVERY:
            return
        due = Sweep.objects.filter(project=self.project).exclude(ranked_at__gt=now - RANK_EVERY)
        if due.update(ranked_at=now):
            rank(self.version)

    def _finish(self) -> None:
        spare = self.project.jobs.filter(kind=SCORE.name, state=JobState.QUEUED, params__spare=True)
        spare.delete()
        flag_unfamiliar_surveys(self.version)
        rank(self.version)
        with transaction.atomic():
            lock_versions(self.project)
            if self._is_wanted():
                update_sweep(self.project, finished=True, ranked_at=timezone.now())
        delete_unused_maps(self.project)
