from typing import Any

from django import forms

from annotation.exports.options import FORMATS, ExportOptions
from annotation.statistics.ledger import title
from fissura.accounts.models import Project
from fissura.web.widgets import LongListMultiple

_PREDICTIONS = "predictions"


class ExportForm(forms.Form):
    format = forms.ChoiceField(choices=[(name, name) for name in FORMATS], initial="coco")
    content = forms.ChoiceField(
        choices=[
            ("confirmed", "Confirmed labels, with intact frames"),
            ("in_review", "Labels that wait for review"),
            ("unlabelled", "Unlabelled frames"),
            (_PREDICTIONS, "The model’s predictions"),
        ]
    )
    survey = forms.TypedChoiceField(coerce=int, empty_value=None, required=False)
    sections = forms.TypedMultipleChoiceField(
        coerce=int,
        required=False,
        widget=LongListMultiple,
        help_text="Choose none to export all of them.",
    )
    images = forms.BooleanField(label="Include the images", initial=True, required=False)
    split = forms.BooleanField(
        label="Split into train and test",
        help_text="Whole sections, with about a fifth of the frames, go to test.",
        required=False,
    )

    def __init__(self, data: Any, project: Project) -> None:
        super().__init__(data)
        sections = project.sections.order_by("road__name", "name")
        names = sections.values_list("pk", "road__name", "name", "direction")
        self._offer("survey", [("", "All surveys"), *project.surveys.values_list("pk", "name")])
        self._offer(
            "sections", [(pk, f"{road}: {title(*section)}") for pk, road, *section in names]
        )

    def _offer(self, name: str, choices: list[tuple[Any, str]]) -> None:
        field = self.fields[name]
        assert isinstance(field, forms.ChoiceField)
        field.choices = choices

    def options(self) -> ExportOptions:
        given = self.cleaned_data
        predictions = given["content"] == _PREDICTIONS
        return ExportOptions(
            format=given["format"],
            survey=given["survey"],
            sections=given["sections"],
            state=ExportOptions.state if predictions else given["content"],
            test_share=0.2 if given["split"] else 0,
            images=given["images"],
            predictions=predictions,
        )
