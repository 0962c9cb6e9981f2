"""Why a frame was chosen, in words for the person who gets it."""

from annotation.queue.models import EVERYONE, Purpose
from annotation.queue.orders import Offer
from annotation.review.notes import latest_send_back

_FIXED = {
    Purpose.BLIND: "Drawn at random to check the model, so nothing of the model is shown.",
    Purpose.AUDIT: "Drawn at random to audit the inspection, so nothing of the model is shown.",
    Purpose.SECOND_OPINION: "A second opinion: neither the first label nor the model is shown.",
    Purpose.GRID: "The model suspects distress here.",
}


def reason_for(purpose: Purpose, entry: Offer) -> str:
    if purpose in _FIXED:
        return _FIXED[purpose]
    if purpose == Purpose.REWORK:
        return latest_send_back(entry.frame_id)
    if purpose == Purpose.INSPECT:
        return _inspect_reason(entry)
    if entry.crew != EVERYONE:
        return f"This section is assigned to you. {_teach_reason(entry)}"
    if entry.raised:
        return f"An admin moved this section up. {_teach_reason(entry)}"
    return _teach_reason(entry)


def _inspect_reason(entry: Offer) -> str:
    if entry.scorer_id is None:
        return "No model has scored this frame yet."
    return f"The model puts the chance of distress here at {entry.inspect:.0%}."


def _teach_reason(entry: Offer) -> str:
    if entry.scorer_id is None and entry.teach > 1:
        return "It stands out from its surroundings, so it may show distress."
    if entry.scorer_id is None:
        return "Not scored yet: part of a sample spread over the sections."
    if not entry.trains:
        return "The frames that teach the model are taken. This one completes the survey."
    if entry.teach > 1:
        return "The model has much to learn here, and it differs from the other frames chosen."
    return "Of the frames left, the model has the most to learn from this one."
