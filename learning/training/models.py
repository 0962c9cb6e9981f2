from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from fissura.accounts.models import Project
from learning.engine.registry import DEFAULT_NETWORK, NETWORKS


def network_choices() -> dict[str, str]:
    return {name: entry.title for name, entry in NETWORKS.items()}


class Plan(models.Model):
    """How a project trains."""

    project = models.OneToOneField(Project, models.CASCADE, primary_key=True, related_name="+")
    automatic = models.BooleanField("Train automatically", default=True)
    labels_per_round = models.PositiveIntegerField(
        default=50,
        validators=[MinValueValidator(1), MaxValueValidator(1_000_000)],
        help_text="A round starts when this many training frames have new confirmed labels.",
    )
    network = models.CharField(
        max_length=40,
        choices=network_choices,
        default=DEFAULT_NETWORK,
        help_text="With a network other than the active model's, training starts from scratch.",
    )
    steps = models.PositiveIntegerField(
        "Training steps",
        null=True,
        blank=True,
        validators=[MinValueValidator(10), MaxValueValidator(1_000_000)],
        help_text="Leave empty to suit the number of labels. Fewer are quicker, but learn less.",
    )
    # Set however the round ends, so that a failed one is tried again only with new labels.
    last_round_at = models.DateTimeField(null=True, editable=False)


SETTINGS = ["automatic", "labels_per_round", "network", "steps"]


def plan_of(project: Project) -> Plan:
    return Plan.objects.get_or_create(project=project)[0]
