from collections.abc import Iterable
from functools import cached_property

from annotation.classes.lookup import parents_of
from annotation.classes.models import GridFeature, LabelClass


def feature_number(feature: str) -> int:
    """A grid feature as the subject of a figure."""
    return GridFeature.values.index(feature)


class ClassTree:
    """A project's classes, archived ones included: old labels keep their meaning."""

    def __init__(self, classes: Iterable[LabelClass]) -> None:
        self.classes = {found.pk: found for found in classes}
        self._parents = parents_of(self.classes.values())

    def lineage(self, class_id: int) -> list[int]:
        """The class and its ancestors, nearest first."""
        parent = self._parents.get(class_id)
        return [class_id, *(self.lineage(parent) if parent else [])]

    def with_ancestors(self, class_ids: Iterable[int]) -> set[int]:
        return {pk for class_id in class_ids for pk in self.lineage(class_id)}

    def feature(self, class_id: int) -> str:
        """A class without a grid feature of its own takes its parent's."""
        features = (self.classes[pk].grid_feature for pk in self.lineage(class_id))
        return next(filter(None, features), "")

    def in_order(self) -> list[LabelClass]:
        """Children follow their parent."""
        return [
            self.classes[pk] for pk in sorted(self.classes, key=lambda c: self.lineage(c)[::-1])
        ]

    @cached_property
    def distress(self) -> set[int]:
        """A kind of distress is distress, whatever its own box says."""
        return {
            pk
            for pk in self.classes
            if any(self.classes[ancestor].is_distress for ancestor in self.lineage(pk))
        }

    @cached_property
    def heads(self) -> dict[int, str]:
        """The classes that stand for a feature: looking for one kind of crack is not enough."""
        return {
            pk: feature
            for pk in self.classes
            if (feature := self.feature(pk))
            and not any(self.feature(above) == feature for above in self.lineage(pk)[1:])
        }
