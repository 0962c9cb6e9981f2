from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from annotation.exports.options import FORMATS, STATES, ExportOptions
from fissura.cli.support import Call, Outcome, project_command
from fissura.errors import InputError

if TYPE_CHECKING:
    from django.db.models import Manager


@click.command()
@click.option("--format", required=True, type=click.Choice(FORMATS, case_sensitive=False))
@click.option(
    "--out",
    required=True,
    type=click.Path(path_type=Path, resolve_path=True),
    help="A new or empty folder, or a name that ends in .zip.",
)
@click.option("--survey", metavar="NAME", help="By default all surveys.")
@click.option("--section", "sections", multiple=True, metavar="NAME", help="May be repeated.")
@click.option("--state", type=click.Choice(STATES), default="confirmed", show_default=True)
@click.option(
    "--split",
    "test_share",
    type=click.FloatRange(0, 0.5),
    is_flag=False,
    flag_value=0.2,
    default=0.0,
    metavar="[SHARE]",
    help="Write train/ and test/, with whole sections and about this share (0.2) in test.",
)
@click.option("--images/--no-images", default=True, help="Whether the images come along.")
@click.option("--predictions", is_flag=True, help="The model's shapes in place of labels.")
@project_command
def export(
    call: Call, out: Path, survey: str | None, sections: tuple[str, ...], **given: Any
) -> Outcome:
    """Write frames with their labels in another tool's format."""
    from annotation.exports.exporting import export_frames
    from annotation.exports.targets import open_target

    project = call.project
    options = ExportOptions(
        survey=_named(project.surveys, survey, "survey")[0] if survey else None,
        sections=[pk for name in sections for pk in _named(project.sections, name, "section")],
        **given,
    )
    with open_target(out) as target:
        outcome = export_frames(project, options, target, call.progress)
    text = "\n".join([f"Wrote {out}: {outcome.headline}", *outcome.remarks])
    return Outcome({"out": str(out), **asdict(outcome)}, text, 1 if outcome.unreadable else 0)


def _named(things: "Manager[Any]", name: str, kind: str) -> list[int]:
    if found := list(things.filter(name=name).values_list("pk", flat=True)):
        return found
    known = ", ".join(things.order_by("name").values_list("name", flat=True)[:20]) or "none"
    raise InputError(f"There is no {kind} named “{name}”. The project has: {known}.")
