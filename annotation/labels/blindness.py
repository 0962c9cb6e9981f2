"""A label is blind, and so fit to judge a model, only if no model can have swayed it."""

from collections.abc import Iterable, Sequence

from django.db.models import Exists, OuterRef, Q

from annotation.labels.models import ModelSeen, Revision
from annotation.queue.models import BLIND_PURPOSES, Assignment, PoolEntry


def held_blind() -> Q:
    """The frames whose model output must not be shown.

    The blind sample stays hidden once it is labelled, since a label can be corrected or withdrawn.
    """
    reserved = PoolEntry.objects.filter(pk=OuterRef("pk"), reserved__in=BLIND_PURPOSES)
    return Q(blind=True) | Q(Exists(reserved))


def note_model_seen(frame_ids: Iterable[int]) -> None:
    """Call this when a page shows a model's output: no later label of these frames is blind."""
    shown = set(frame_ids)
    # Reading first spares most page views the wait for SQLite's one writer.
    new = shown.difference(ModelSeen.objects.filter(pk__in=shown).values_list("pk", flat=True))
    ModelSeen.objects.bulk_create((ModelSeen(pk=pk) for pk in sorted(new)), ignore_conflicts=True)


def is_blind(revision: Revision, history: Sequence[Revision]) -> bool:
    """Any earlier help counts, whoever had it: people talk, and see each other's labels."""
    from_model = any(shape["origin"] == "suggested" for shape in revision.shapes)
    if revision.scorer_id or revision.suggestions_shown or from_model:
        return False
    if not all(earlier.blind for earlier in history):
        return False
    helped = Assignment.objects.filter(frame=revision.frame_id, scorer__isnull=False)
    seen = ModelSeen.objects.filter(pk=revision.frame_id)
    return not helped.values("frame").union(seen.values("frame"), all=True).exists()
