import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import TYPE_CHECKING, Any, NamedTuple

import click

from fissura.errors import InputError, error_body
from fissura.progress import Progress, silent

if TYPE_CHECKING:
    from rich.console import RenderableType

    from fissura.accounts.models import Project


class Call(NamedTuple):
    project: "Project"
    progress: Progress


class Outcome(NamedTuple):
    """A command's result twice: for `--json`, and for people (a string is never markup)."""

    data: dict[str, Any]
    text: "RenderableType"
    exit_code: int = 0


def project_command(command: Callable[..., Outcome]) -> Callable[..., None]:
    """Give a command `--project`, `--json`, a ready installation and a progress bar."""

    @click.option("--project", metavar="NAME", help="The project; by default the first one.")
    @click.option("--json", "as_json", is_flag=True, help="Print one JSON document.")
    @wraps(command)
    def run(project: str | None, as_json: bool, **options: Any) -> None:
        from fissura.bootstrap import set_up

        with reporting_errors(as_json), terminal_progress() as progress:
            set_up()
            from fissura.accounts.projects import find_project

            outcome = command(Call(find_project(project), progress), **options)
        finish(outcome, as_json)

    return run


def finish(outcome: Outcome, as_json: bool) -> None:
    if as_json:
        click.echo(json.dumps(outcome.data, indent=2, default=str))
    else:
        from rich.console import Console

        width = None if sys.stdout.isatty() else 1000  # a table in a file or pipe stays whole
        Console(markup=False, highlight=False, emoji=False, width=width).print(
            outcome.text, soft_wrap=isinstance(outcome.text, str)
        )
    sys.exit(outcome.exit_code)


@contextmanager
def reporting_errors(as_json: bool) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        if as_json:
            click.echo(json.dumps(error_body(error.code, str(error))))
        raise click.ClickException(str(error)) from error


@contextmanager
def terminal_progress() -> Iterator[Progress]:
    if not sys.stderr.isatty():
        yield silent
        return

    from rich import progress
    from rich.console import Console

    columns = (
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeRemainingColumn(),
    )
    with progress.Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("Starting", total=None)

        def report(done: int, total: int, step: str = "") -> None:
            bar.update(task, completed=done, total=total or None, description=step)

        yield report
