import re
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from annotation.formats.files import Problem

_ORDER = ["rejected", "conflict", "unsupported", "note", "unmatched", "unused"]
_LONGEST_TEXT = 1500


@dataclass
class Summary:
    """What an import did or, in a dry run, would do."""

    dry_run: bool
    survey: str = ""
    manifest: str = ""
    formats: list[str] = field(default_factory=list)

    frames_added: int = 0
    frames_known: int = 0  # in the survey already, with the same bytes
    frames_rejected: int = 0
    roads: list[str] = field(default_factory=list)
    sections: int = 0
    roles: Counter[str] = field(default_factory=Counter)
    blind: int = 0

    labels_added: int = 0  # frames with a new confirmed label, intact ones included
    intact: int = 0
    labels_known: int = 0
    labels_in_conflict: int = 0
    labels_unmatched: int = 0
    left_empty: int = 0  # their label file holds no shape, so they stay unlabelled
    frames_by_class: Counter[str] = field(default_factory=Counter)
    shapes_by_class: Counter[str] = field(default_factory=Counter)
    classes_found: list[str] = field(default_factory=list)  # as the files name them
    classes_created: list[str] = field(default_factory=list)

    problems: list[Problem] = field(default_factory=list)

    def as_json(self) -> dict[str, Any]:
        problems = sorted(dict.fromkeys(self.problems), key=lambda p: _ORDER.index(p.kind))
        return vars(self) | {
            "classes_found": [name for name in self.classes_found if name.isprintable()],
            "problems": [
                {"kind": kind, "file": _shown(file), "reason": _shown(reason)}
                for kind, file, reason in problems
            ],
        }


def _shown(text: str) -> str:
    """It quotes from files, whose control characters would upset a terminal or PostgreSQL."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text[:_LONGEST_TEXT])
