from pathlib import Path

import click

from fissura.cli.support import terminal_progress


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, writable=True, path_type=Path))
def generate(folder: Path) -> None:
    """Write two synthetic surveys into FOLDER, ready to import."""
    from annotation.synthetic import write_demo

    if folder.exists() and any(folder.iterdir()):
        raise click.ClickException(f"{folder} is not empty.")
    with terminal_progress() as progress:
        demo = write_demo(folder, progress=progress)
    click.echo(f"Wrote {demo.last_year}, with labels, and {demo.this_year}, without.")
