from collections.abc import Sequence


def note_changed(frame_ids: Sequence[int]) -> None:
    """Call in the transaction that changes frames' labels or predictions, or adds frames.

    When frames move, call it before and after; when they are deleted, before.
    """
