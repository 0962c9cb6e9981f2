from datetime import datetime
from pathlib import Path
from typing import Any

import click

from annotation.formats.text import CODE_PAGES
from annotation.imports.options import NO_LABELS, ImportOptions, parse_renames
from annotation.imports.wording import describe, describe_undo
from fissura.cli.support import Call, Outcome, project_command
from fissura.errors import InputError

_POSITIVE = click.FloatRange(0.001, 10**7)
_TAKEN = (
    *("frames_added", "frames_known"),
    *("labels_added", "labels_known", "labels_in_conflict", "left_empty"),
)


@click.command("import")
@click.argument("path")
@click.option("--survey", default="", metavar="NAME", help="By default the folder's name.")
@click.option(
    "--date",
    type=click.DateTime(["%Y-%m-%d"]),
    metavar="YYYY-MM-DD",
    help="When a new survey was driven.",
)
@click.option("--manifest", metavar="FILE", help="CSV or XLSX with road, section and station.")
@click.option("--labels", metavar="PATH|none", help="By default those inside PATH.")
@click.option("--map", "renames", multiple=True, metavar="OLD=NEW", help="Rename a class.")
@click.option(
    "--empty",
    type=click.Choice(["unlabelled", "intact"]),
    default="unlabelled",
    help="What a frame is whose box or polygon file has no shapes.",
)
@click.option(
    "--drawn-on",
    type=click.Choice(["upright", "stored"]),
    help="Which pixels of turned photos the labels were drawn on.",
)
@click.option(
    "--encoding",
    type=click.Choice(list(CODE_PAGES), case_sensitive=False),
    metavar="NAME",
    help="The code page of text that is not UTF-8, such as windows-1252.",
)
@click.option("--suggested", is_flag=True, help="A model helped to make these labels.")
@click.option("--link", is_flag=True, help="Use the images in place instead of copying them.")
@click.option("--track", metavar="FILE", help="GPX or CSV track for the videos.")
@click.option("--every-seconds", type=_POSITIVE, metavar="N", help="Sample videos by time.")
@click.option("--every-metres", type=_POSITIVE, metavar="N", help="Sample videos by distance.")
@click.option(
    "--section-metres",
    type=click.FloatRange(10, 10**7),
    default=ImportOptions.section_metres,
    metavar="N",
    help="Length of the sections that are cut from a GPS track.",
)
@click.option("--dry-run", is_flag=True, help="Check everything and change nothing.")
@project_command
def import_(
    call: Call, renames: tuple[str, ...], date: datetime | None, dry_run: bool, **given: Any
) -> Outcome:
    """Import images, videos and labels from a folder, a ZIP archive or one file."""
    from annotation.imports.starting import import_here

    for key in ("path", "manifest", "labels", "track"):
        is_none = key == "labels" and (given[key] or "").lower() == NO_LABELS
        given[key] = NO_LABELS if is_none else _absolute(given[key])
    given |= {key: given[key] or "" for key in ("drawn_on", "encoding")}
    given["date"] = f"{date:%Y-%m-%d}" if date else ""
    options = ImportOptions(class_map=parse_renames(renames), **given)
    summary = import_here(call.project, options, dry_run=dry_run, progress=call.progress)
    is_sound = any(summary[count] for count in _TAKEN)
    return Outcome(summary, describe(summary), exit_code=0 if is_sound else 1)


def _absolute(path: str | None) -> str:
    if path == "":
        raise InputError("A path is empty.")
    return str(Path(path).expanduser().resolve()) if path else ""


@click.command("undo-import")
@click.argument("number", type=click.IntRange(1, 2**62))
@project_command
def undo_import(call: Call, number: int) -> Outcome:
    """Take back the frames and labels of the import with this NUMBER."""
    from annotation.imports.starting import undo_here

    done = undo_here(call.project, number, call.progress)
    return Outcome(done, describe_undo(done))
