from typing import Any

from django import forms

from annotation.formats.text import CODE_PAGES
from annotation.imports.models import ImportBatch
from annotation.imports.options import NO_LABELS, ImportOptions
from annotation.imports.surveys import checked_settings
from annotation.roads.models import CameraView, Survey
from fissura.errors import InputError

_DATE = forms.DateInput({"type": "date"}, format="%Y-%m-%d")
_MOST_CLASS_FIELDS = 200


class FolderForm(forms.Form):
    folder = forms.CharField(max_length=2000)


def _amount(label: str, least: float, help_text: str = "") -> forms.FloatField:
    return forms.FloatField(
        label=label, min_value=least, max_value=10**7, required=False, help_text=help_text
    )


class ChoicesForm(forms.Form):
    survey = forms.CharField(
        max_length=200,
        required=False,
        widget=forms.TextInput({"list": "survey-names"}),
        help_text="A new name, or an existing survey to add frames or labels to.",
    )
    date = forms.DateField(
        required=False, widget=_DATE, help_text="If left empty, from the frames’ times or today."
    )
    skip_labels = forms.BooleanField(label="Import the frames without labels", required=False)
    empty_is_intact = forms.BooleanField(
        label="Frames with an empty label file are intact",
        help_text="Only if someone has looked at each of them.",
        required=False,
    )
    suggested = forms.BooleanField(
        label="A model helped to make these labels",
        help_text="They then train models, but do not judge them.",
        required=False,
    )
    link = forms.BooleanField(
        label="Use the images in place",
        help_text="Nothing is copied, so the folder must stay where it is.",
        required=False,
    )
    drawn_on = forms.ChoiceField(
        label="Labels on turned photos were drawn on",
        choices=[
            ("", "Ask me if in doubt"),
            ("upright", "The upright photo"),
            ("stored", "The stored pixels"),
        ],
        required=False,
    )
    encoding = forms.ChoiceField(
        label="Encoding of text that is not UTF-8",
        choices=[
            ("", "Ask me if there is any"),
            *((name, f"{page.title} ({name})") for name, page in CODE_PAGES.items()),
        ],
        required=False,
    )
    every_seconds = _amount("Seconds between video frames", 0.001, "Without a track, 0.5 if empty.")
    every_metres = _amount("Metres between video frames", 0.001, "With a GPS track, 5 if empty.")
    section_metres = _amount("Length of sections cut from GPS, in metres", 10)

    def __init__(self, data: Any, batch: ImportBatch) -> None:
        options, summary = ImportOptions(**batch.options), batch.summary or {}
        initial = vars(options) | {
            "survey": options.survey or summary.get("survey", ""),
            "skip_labels": options.labels == NO_LABELS,
            "empty_is_intact": options.empty == "intact",
        }
        super().__init__(data, initial=initial)
        self.class_map = options.class_map
        self.found: list[str] = summary.get("classes_found", [])[:_MOST_CLASS_FIELDS]
        for index, name in enumerate(self.found):
            self.fields[f"class_{index}"] = forms.CharField(
                label=name,
                initial=options.class_map.get(name, name),
                max_length=100,
                required=False,
                widget=forms.TextInput({"list": "class-names"}),
            )

    def class_fields(self) -> list[forms.BoundField]:
        return [self[f"class_{index}"] for index in range(len(self.found))]

    def choices(self) -> dict[str, Any]:
        given = dict(self.cleaned_data)
        renamed = {name: given.pop(f"class_{index}") for index, name in enumerate(self.found)}
        changed = {
            "class_map": {
                old: new for old, new in (self.class_map | renamed).items() if new and new != old
            },
            "date": given["date"].isoformat() if given["date"] else "",
            "labels": NO_LABELS if given.pop("skip_labels") else "",
            "empty": "intact" if given.pop("empty_is_intact") else "unlabelled",
            "section_metres": given["section_metres"] or ImportOptions.section_metres,
        }
        return given | changed


def _edge(label: str) -> forms.FloatField:
    return forms.FloatField(label=label, min_value=0, max_value=1, required=False)


class SurveyForm(forms.Form):
    name = forms.CharField(max_length=200)
    date = forms.DateField(widget=_DATE)
    view = forms.ChoiceField(
        label="Camera view", choices=[("", "Not known"), *CameraView.choices], required=False
    )
    mm_per_pixel = forms.FloatField(
        label="Millimetres per pixel",
        min_value=0.01,
        max_value=1000,
        required=False,
        help_text="With a top-down view, this gives lengths, areas and the FGSV grid.",
    )
    lane_left = _edge("Left lane edge")
    lane_right = _edge("Right lane edge")
    roi = forms.JSONField(required=False, widget=forms.HiddenInput)

    def __init__(self, data: Any, survey: Survey) -> None:
        super().__init__(data, initial={name: getattr(survey, name) for name in self.base_fields})
        self.survey = survey

    def clean(self) -> dict[str, Any]:
        try:
            return checked_settings(self.cleaned_data, "", self.survey)
        except InputError as error:
            raise forms.ValidationError(str(error)) from error
