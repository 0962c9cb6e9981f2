from typing import TYPE_CHECKING, Any

import click

from fissura.cli.support import Call, Outcome, project_command
from fissura.errors import InputError

if TYPE_CHECKING:
    from rich.console import RenderableType

    from fissura.accounts.models import Project


@click.command()
@click.option("--survey", metavar="NAME", help="Only this survey; by default each, apart.")
@project_command
def stats(call: Call, survey: str | None) -> Outcome:
    """Show frames, progress and confirmed labels for each road section."""
    from annotation.statistics.counting.catching_up import catch_up
    from annotation.statistics.ledger import load_ledger
    from annotation.statistics.records import columns_in, records
    from annotation.statistics.scope import EVERY, Scope

    scope = Scope(call.project, EVERY if survey is None else _survey_id(call.project, survey))
    catch_up(call.project.pk, call.progress)
    ledger = load_ledger(scope).in_name_order()
    columns = columns_in(call.project, ledger)
    data = {"sections": records(ledger, columns), "surveys": records(ledger.by_survey(), columns)}
    return Outcome(data, _tables(data["sections"], data["surveys"]))


def _survey_id(project: "Project", name: str) -> int:
    ids = dict(project.surveys.order_by("date").values_list("name", "pk"))
    if name not in ids:
        known = f"Choose from: {', '.join(ids)}." if ids else "Nothing has been imported yet."
        raise InputError(f"There is no survey called “{name}”. {known}")
    return ids[name]


def _tables(sections: list[dict[str, Any]], surveys: list[dict[str, Any]]) -> "RenderableType":
    from rich import box
    from rich.console import Group
    from rich.table import Table

    if not sections:
        return "No frames yet. Add some with `fissura import`."
    tables = []
    for total in surveys:
        classes = [name for name, frames in total["frames_by_class"].items() if frames]
        table = Table(
            title=f"{total['survey']} ({total['date']})",
            caption="Figures by class are frames with a confirmed label." if classes else None,
            box=box.SIMPLE_HEAD,
            collapse_padding=True,
            pad_edge=False,
        )
        for title in ("Road", "Section"):
            table.add_column(title, overflow="fold")
        for title in ("Frames", "Confirmed", "In review", "Intact", *classes):
            table.add_column(title, justify="right", overflow="fold")
        for row in sections:
            if row["survey_id"] == total["survey_id"]:
                name = f"{row['section']} {row['direction']}".strip()
                table.add_row(row["road"], name, *_counts(row, classes))
        table.add_row("All", "", *_counts(total, classes), style="bold")
        tables.append(table)
    return Group(*tables)


def _counts(row: dict[str, Any], classes: list[str]) -> list[str]:
    counts = [row[name] for name in ("frames", "confirmed", "in_review", "intact")]
    counts += [row["frames_by_class"].get(name) for name in classes]
    return ["–" if count is None else f"{count:,}" for count in counts]
