"""The frames behind the figures, as conditions on `Frame`. Call `catch_up` before using them."""

from django.db.models import Exists, OuterRef, Q

from annotation.statistics.models import Tally

INTACT = Q(measure__intact=True)
DAMAGED = Q(measure__damaged=True)


def showing(class_id: int) -> Q:
    """Confirmed labels, partial ones included, show this class or one of its children."""
    return Q(measure__found__contains=f",{class_id:d},")


def in_latest_survey() -> Q:
    """No later survey has frames in the same section."""
    date = OuterRef("survey__date")
    later = Q(survey__date__gt=date) | Q(survey__date=date, survey__gt=OuterRef("survey"))
    return ~Q(Exists(Tally.objects.filter(later, section=OuterRef("section"))))
