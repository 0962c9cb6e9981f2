"""What people are told about a label that is in review or was sent back."""

from annotation.labels.models import Concern, Revision, Status
from annotation.review.models import Review, Verdict

_NOTES: dict[str, str] = {
    Concern.CONFLICT: "This was made without knowing of the frame's other label. Both are kept.",
    Concern.SECOND_OPINION: "Two people labelled this frame independently, and they differ.",
    Concern.CHANGE: "This changes a label that someone else made or confirmed.",
    Concern.POLICY: "In this project a label counts only once an expert has confirmed it.",
    Concern.SPOT_CHECK: "Picked for a spot check. The label already counts.",
}


def note_for(revision: Revision) -> str:
    if revision.status == Status.RETURNED:
        return latest_send_back(revision.frame_id)
    if revision.concern == Concern.QUESTION:
        return f"{revision.author} asks: {revision.question}"
    return _NOTES.get(revision.concern, "")


def latest_send_back(frame_id: int) -> str:
    sent_back = Review.objects.filter(revision__frame=frame_id, verdict=Verdict.SENT_BACK)
    review = sent_back.select_related("reviewer").latest("pk")
    return f"Sent back by {review.reviewer}: {review.comment}"
