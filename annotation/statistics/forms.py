from typing import Any

from django import forms

from annotation.classes.models import GridFeature
from annotation.queue.models import Steering
from annotation.roads.models import Section
from annotation.statistics.grid.grading import ANCHORS
from annotation.statistics.models import GradingProfile
from annotation.statistics.queries import FURTHEST_STATION_M, LONGEST_EVALUATION_M
from fissura.accounts.access import people_with
from fissura.accounts.models import Role, User

_STATION: dict[str, Any] = {
    "required": False,
    "min_value": -FURTHEST_STATION_M,
    "max_value": FURTHEST_STATION_M,
}


class SectionForm(forms.ModelForm):  # type: ignore[type-arg]
    start_m = forms.FloatField(label="Starts at (m)", **_STATION)
    end_m = forms.FloatField(label="Ends at (m)", **_STATION)
    mode = forms.ChoiceField(
        label="Place in the queue",
        widget=forms.RadioSelect,
        choices=[
            (Steering.Mode.RAISED, "Raised: its frames come first"),
            (Steering.Mode.NORMAL, "Normal"),
            (Steering.Mode.PAUSED, "Paused: nobody is handed its frames"),
        ],
    )
    assignees = forms.ModelMultipleChoiceField(
        User.objects.none(),
        label="Assigned to",
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text="These people get the section first, and nobody else gets it. "
        "With nobody ticked, it is open to all.",
    )

    def __init__(self, data: Any, section: Section) -> None:
        steering = Steering.objects.filter(section=section).first()
        initial = {
            "mode": steering.mode if steering else Steering.Mode.NORMAL,
            "assignees": list(steering.assignees.all()) if steering else [],
        }
        super().__init__(data, instance=section, initial=initial)
        assignees = self.fields["assignees"]
        assert isinstance(assignees, forms.ModelMultipleChoiceField)
        assignees.queryset = people_with(Role.ANNOTATOR, section.project).order_by("username")

    class Meta:
        model = Section
        fields = ["name", "start_m", "end_m"]
        help_texts = {"name": "Manifests that use the old name still find this section."}


class GradingForm(forms.Form):
    length_m = forms.IntegerField(
        label="Evaluation length (m)", min_value=1, max_value=LONGEST_EVALUATION_M
    )

    def __init__(self, data: Any, profile: GradingProfile) -> None:
        super().__init__(data, initial={"length_m": profile.length_m})
        for feature in GridFeature.values:
            limits = profile.limits.get(feature, [None] * len(ANCHORS))
            for anchor, limit in zip(ANCHORS, limits, strict=True):
                self.fields[f"{feature}_{anchor}"] = forms.FloatField(
                    required=False,
                    initial=limit and f"{limit:g}",
                    widget=forms.NumberInput({"aria-label": f"{feature}, {anchor} value"}),
                )

    def rows(self) -> list[tuple[str, str, list[forms.BoundField]]]:
        return [
            (
                str(feature.label),
                "m per 100 m" if feature == GridFeature.ONA else "% of cells",
                [self[f"{feature}_{anchor}"] for anchor in ANCHORS],
            )
            for feature in GridFeature
        ]

    def limits(self) -> dict[str, list[float | None]]:
        return {
            feature: [self.cleaned_data[f"{feature}_{anchor}"] for anchor in ANCHORS]
            for feature in GridFeature.values
        }


class CentreLinesForm(forms.Form):
    file = forms.FileField(
        label="GeoJSON file",
        widget=forms.FileInput({"accept": ".geojson,.json"}),
        help_text="Lines in longitude and latitude, each with a “section” property. "
        "Add “road” or “direction” where names repeat.",
    )
