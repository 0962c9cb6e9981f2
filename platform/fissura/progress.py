from typing import Protocol


class Progress(Protocol):
    """How a long action reports to its caller. It may raise in order to cancel the action."""

    def __call__(self, done: int, total: int, step: str = "") -> None: ...


def silent(done: int, total: int, step: str = "") -> None:
    """The `Progress` for callers that do not watch."""
