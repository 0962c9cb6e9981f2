from collections.abc import Mapping
from typing import Any

from django import forms
from django.http import QueryDict

from annotation.gallery.wish import ANY, LABELLED, LATEST, Wish
from annotation.review.quality import authors_in
from annotation.roads.models import FrameState, Section
from fissura.accounts.models import Project
from fissura.api.ids import MAX_ID
from fissura.web.forms import cleaned
from fissura.web.widgets import LongList

MOST_CHOICES = 100
_WORDS = {"any": ANY, "latest": LATEST}
# Links may say these in short.
_SHORTHAND = {"damaged": ("class", "any"), "latest": ("survey", "latest")}


def _id_field(label: str) -> forms.IntegerField:
    # Not a choice: a link may name one of thousands of sections, which the list cannot hold.
    return forms.IntegerField(
        label=label, required=False, min_value=1, max_value=MAX_ID, widget=LongList
    )


def _listed_field(label: str) -> forms.TypedChoiceField:
    def number(value: str) -> int:
        return int(_WORDS.get(value, value))

    return forms.TypedChoiceField(label=label, required=False, coerce=number, empty_value=None)


class GalleryForm(forms.Form):
    survey = _listed_field("Survey")
    road = _id_field("Road")
    section = _id_field("Section")
    lane = forms.CharField(required=False, max_length=40)
    state = forms.ChoiceField(
        required=False,
        choices=[("", "Any"), *FrameState.choices, (LABELLED, "Confirmed or in review")],
    )
    intact = forms.BooleanField(label="Intact only", required=False)
    annotator = _id_field("Labelled by")
    predicted = _listed_field("Model suspects")
    min_score = forms.FloatField(
        label="Model’s score at least",
        required=False,
        min_value=0,
        max_value=1,
        widget=forms.NumberInput({"placeholder": "0 to 1"}),
    )

    def __init__(self, project: Project, data: QueryDict) -> None:
        values = data.dict()
        for short, (name, value) in _SHORTHAND.items():
            if values.get(short) and not values.get(name):
                values[name] = value
        super().__init__(values)
        self.project = project
        surveys = project.surveys.order_by("-date").values_list("pk", "name")
        self._field("survey").choices = [("", "All"), ("latest", "Each section’s latest"), *surveys]
        self.fields["class"] = _listed_field("Confirmed to show")
        classes = project.classes.values_list("pk", "name")
        for name in ("class", "predicted"):
            self._field(name).choices = [("", "Anything"), ("any", "Any distress"), *classes]
        self.order_fields(["survey", "road", "section", "lane", "annotator", "state", "class"])
        self.fields["intact"] = self.fields.pop("intact")

    def wish(self) -> Wish:
        values = dict(cleaned(self))
        return Wish(marked=values.pop("class"), **values)

    def fill_lists(self, wish: Wish) -> None:
        """Long lists are cut short, but always hold what is chosen. A road narrows the sections."""
        roads = self.project.roads.order_by("name")
        sections = Section.objects.filter(project=self.project).order_by("pk")
        sections = sections.select_related("road").only("name", "direction", "road__name")
        on_road = sections.filter(road=wish.road) if wish.road else sections
        listed = [*on_road[:MOST_CHOICES], *sections.filter(pk=wish.section or 0)]
        self._offer("section", {section.pk: f"{section.road} · {section}" for section in listed})
        listed_roads = [*roads[:MOST_CHOICES], *roads.filter(pk=wish.road or 0)]
        self._offer("road", {road.pk: road for road in listed_roads})
        self._offer("annotator", {person.pk: person for person in authors_in(self.project)})

    def _offer(self, name: str, names: Mapping[int, object]) -> None:
        self._field(name).widget.choices = [("", "All"), *names.items()]

    def _field(self, name: str) -> Any:
        return self.fields[name]
