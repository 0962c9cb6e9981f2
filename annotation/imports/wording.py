"""A summary in words, for the terminal and the page."""

from typing import Any

_SHOWN_PROBLEMS = 100
_SHOWN_ROADS = 5
_ROLES = ("train", "calibrate", "test", "gap")


def facts(summary: dict[str, Any]) -> list[tuple[str, str]]:
    """Headings with their values, leaving out what did not occur."""
    roles = ", ".join(f"{summary['roles'][r]:,} {r}" for r in _ROLES if r in summary["roles"])
    classes = ", ".join(
        f"{name} {frames:,}" for name, frames in sorted(summary["frames_by_class"].items())
    )
    roads = summary.get("roads", [])  # so that a wrong encoding shows in the preview
    rows = [
        ("Roads", ", ".join(roads[:_SHOWN_ROADS]) + (", …" if roads[_SHOWN_ROADS:] else "")),
        ("Sections", summary["sections"]),
        ("Manifest", summary["manifest"]),
        ("Roles", roles),
        ("Blind sample", summary["blind"]),
        ("Frames already there", summary["frames_known"]),
        ("Images rejected", summary["frames_rejected"]),
        ("Label format", ", ".join(summary["formats"])),
        ("Frames by class", classes),
        ("Intact frames", summary["intact"]),
        ("Empty, so still unlabelled", summary["left_empty"]),
        ("Labels already there", summary["labels_known"]),
        ("Labels sent to review", summary["labels_in_conflict"]),
        ("Labels without an image", summary["labels_unmatched"]),
        ("New classes", ", ".join(summary["classes_created"])),
    ]
    return [(name, f"{v:,}" if isinstance(v, int) else v) for name, v in rows if v]


def describe(summary: dict[str, Any]) -> str:
    start = "Dry run: this would add" if summary["dry_run"] else f"Import {summary['import']} added"
    frames = _counted(summary["frames_added"], "frame")
    labels = _counted(summary["labels_added"], "label")
    lines = [
        f"{start} {frames} and {labels} to the survey “{summary['survey']}”.",
        *(f"  {name + ':':<28}{value}" for name, value in facts(summary)),
    ]
    if summary["left_empty"]:
        lines.append("If someone has looked at the empty frames, run this with --empty intact.")
    problems = summary["problems"]
    lines += [f"{p['kind']}: {p['file']}: {p['reason']}" for p in problems[:_SHOWN_PROBLEMS]]
    if len(problems) > _SHOWN_PROBLEMS:
        more = len(problems) - _SHOWN_PROBLEMS
        lines.append(f"And {more:,} more; --json and the Import page list them all.")
    return "\n".join(lines)


def describe_undo(done: dict[str, int]) -> str:
    frames = _counted(done["frames_removed"], "frame")
    text = f"Removed {frames} and {_counted(done['labels_removed'], 'label')}."
    if done["frames_kept"]:
        text += f" Kept {_counted(done['frames_kept'], 'frame')} that other work depends on."
    return text


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
