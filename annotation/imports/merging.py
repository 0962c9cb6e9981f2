"""Makes one label of everything that an import's files say about one frame."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field

from annotation.classes.lookup import MAX_NAME_LENGTH, name_key
from annotation.formats.drawings import IGNORE, INTACT, Drawing, Entry, Mark
from annotation.formats.files import MALFORMED, Problem, why
from annotation.geometry.shapes import MAX_SHAPES, Shape
from annotation.imports.fitting import Canvas, fit
from annotation.imports.options import ImportOptions
from fissura.errors import InputError

_NO_CLASS = {
    **dict.fromkeys([IGNORE, "ignored", "void"], IGNORE),
    **dict.fromkeys([INTACT, "background", "intakt", "hintergrund"], INTACT),
}


@dataclass
class Merged:
    marks: list[Mark] = field(default_factory=list)
    classes: dict[str, str] = field(default_factory=dict)  # names that it covers, by `name_key`
    region: list[Shape] | None = None
    suggested: bool = False
    problems: list[Problem] = field(default_factory=list)
    is_whole: bool = True  # nothing that the files drew was lost

    @property
    def has_shapes(self) -> bool:
        return any(mark.name != IGNORE for mark in self.marks)


class Merger:
    def __init__(self, options: ImportOptions) -> None:
        self.drawn_on, self.empty_is_intact = options.drawn_on, options.empty == "intact"
        self.renames: Mapping[str, str] = {name_key(k): v for k, v in options.class_map.items()}

    def merge(self, path: str, canvas: Canvas, entries: list[Entry]) -> Merged:
        """Files add up class by class; where two draw one class, the first is used."""
        merged = Merged()
        lost: set[str] = set()
        for entry in entries:
            try:
                drawn_on = "upright" if entry.upright else self.drawn_on
                drawing = fit(entry.read(), canvas, drawn_on)
                self._add(merged, entry, drawing, path)
                lost |= {name_key(self._name(name)) for name, _ in drawing.skipped if name}
            except (InputError, *MALFORMED) as error:
                merged.problems.append(Problem("rejected", entry.source, f"{path}: {why(error)}"))
                merged.is_whole = False
        # A class whose only shapes were lost must not pass for absent.
        for key in lost - {name_key(mark.name) for mark in merged.marks}:
            merged.classes.pop(key, None)
        return merged

    def _add(self, merged: Merged, entry: Entry, drawing: Drawing, path: str) -> None:
        marks = [Mark(self._name(name), shape) for name, shape in drawing.marks]
        declared = self._covered(entry, drawing, marks)
        drawn = {name_key(mark.name) for mark in merged.marks} - {IGNORE}
        repeated = sorted({mark.name for mark in marks if name_key(mark.name) in drawn})
        if len(merged.marks) + len(marks) > MAX_SHAPES:
            raise InputError(f"A frame can hold {MAX_SHAPES:,} shapes.")
        if merged.classes and (merged.region or drawing.region):
            raise InputError("Another file labels another part of this frame; import it apart.")
        if repeated:
            reason = f"{path}: another file draws {', '.join(repeated)} too, and is used instead."
            merged.problems.append(Problem("unused", entry.source, reason))
        for _, reason in drawing.skipped:
            merged.problems.append(Problem("unsupported", entry.source, f"{path}: {reason}"))
            merged.is_whole = False
        merged.marks += [m for m in marks if m.name != INTACT and m.name not in repeated]
        for name in declared + [mark.name for mark in marks]:
            if name not in (IGNORE, INTACT):
                merged.classes.setdefault(name_key(name), name)
        merged.region = drawing.region
        merged.suggested |= drawing.suggested

    def _covered(self, entry: Entry, drawing: Drawing, marks: list[Mark]) -> list[str]:
        """The classes that the file looked for: none if it may never have been opened."""
        declared = [self._name(name) for name in entry.classes]
        if entry.lacks_intact and INTACT not in declared:
            raise InputError(
                "None of its classes is intact road, so all of it would count as distress. "
                f"Rename the one that is, as in --map {entry.classes[0]}=intact."
            )
        has_marks = any(mark.name != IGNORE for mark in marks)
        return declared if has_marks or drawing.explicit or self.empty_is_intact else []

    def _name(self, given: str) -> str:
        given = unicodedata.normalize("NFC", given)
        name = " ".join(self.renames.get(name_key(given), given).split())
        if not name_key(name) or len(name) > MAX_NAME_LENGTH or not name.isprintable():
            raise InputError(f"“{name[:120]}” cannot be a class name. Rename it with --map.")
        return _NO_CLASS.get(name_key(name), name)
