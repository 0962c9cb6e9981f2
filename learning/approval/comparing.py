"""Makes a candidate's report: both models on the same blind labels."""

from collections.abc import Sequence
from typing import Any

from fissura.errors import InputError
from fissura.jobs.models import Job
from fissura.progress import Progress
from learning.approval.evidence import FEWEST_FRAMES, blind_frame_count, judging_labels
from learning.approval.figures import figures_of, grouped, overall_counts
from learning.approval.gallery import fixes_and_breaks, largest_differences
from learning.approval.measuring import Case, Contender, measure
from learning.approval.models import Report, Verdict
from learning.approval.verdict import Judgement, judge
from learning.engine.provenance import fingerprint
from learning.training.examples import Examples, label_classes
from learning.training.labels import frames_with, shuffled
from learning.versions.files import images_seen
from learning.versions.loading import load_if_sound, load_version
from learning.versions.lookup import active_version, versions_of
from learning.versions.models import Version

MOST_FRAMES = 400


def compare_job(job: Job, progress: Progress) -> dict[str, Any]:
    report = compare(versions_of(job.project).get(number=job.params["model"]), progress)
    return {"model": report.version.number, "verdict": report.verdict}


def compare(version: Version, progress: Progress) -> Report:
    project, active = version.project, active_version(version.project)
    report = Report(version=version, baseline=active, blind_frames=blind_frame_count(project))
    try:
        candidate = Contender(version, load_version(version))
    except InputError as error:
        report.verdict, report.reason = Verdict.UNUSABLE, str(error)
    else:
        rivals = [Contender(active, model)] if active and (model := load_if_sound(active)) else []
        _fill(report, [candidate, *rivals], progress)
    report.save()
    return report


def _fill(report: Report, contenders: Sequence[Contender], progress: Progress) -> None:
    examples, dropped = _unseen_examples(contenders)
    cases = measure(contenders, examples, label_classes(report.version.project), progress)
    report.verdict, report.reason, report.gain = _judgement(cases, contenders)
    if dropped:
        report.reason += (
            f" Left out: {dropped:,} of the frames labelled blind, since one of the models "
            "trained on the same images."
        )
    if len(cases) >= FEWEST_FRAMES and (figures := figures_of(cases))["overall"]["sides"]:
        report.figures, report.f1 = figures, figures["overall"]["sides"][0]["f1"]
    report.gallery = fixes_and_breaks(cases)
    if not any(report.gallery.values()):
        report.gallery = largest_differences(contenders, progress)


def _unseen_examples(contenders: Sequence[Contender]) -> tuple[Examples, int]:
    """The frames to judge on, and how many were passed over because a model knows them."""
    seen = set().union(*(images_seen(each.version) for each in contenders))
    frames = shuffled(frames_with(judging_labels(contenders[0].version.project)))
    kept, dropped = [], 0
    for frame in frames.select_related("section__road").iterator(MOST_FRAMES):
        if fingerprint(frame.sha256) in seen:
            dropped += 1
        else:
            kept.append(frame)
        if len(kept) == MOST_FRAMES:
            break
    return Examples(kept, blind_only=True), dropped


def _judgement(cases: Sequence[Case], contenders: Sequence[Contender]) -> Judgement:
    if len(contenders) == 1:
        return Judgement(Verdict.ALONE, "No working model is active, so judge this one by itself.")
    stretches = grouped(cases, lambda frame: frame.stretch_id).values()
    return judge([overall_counts(each) for each in stretches], len(cases))
