import json
from typing import TYPE_CHECKING

import click

from fissura.cli.support import reporting_errors
from fissura.serving.services import SERVICES, run_service

if TYPE_CHECKING:
    from fissura.serving.serve import Links

_host = click.option(
    "--host",
    default="127.0.0.1",
    show_default=True,
    help="Where to listen. 0.0.0.0 lets other machines in.",
)
_port = click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True)


@click.command()
@_host
@_port
@click.option("--project", metavar="NAME", help="Print the address of this project.")
@click.option("--json", "as_json", is_flag=True, help="Print the addresses as one JSON document.")
def serve(host: str, port: int, project: str | None, as_json: bool) -> None:
    """Run the web server, the workers and their scheduler until Ctrl-C."""
    from fissura.serving import serve as serving

    def announce(links: "Links") -> None:
        click.echo(json.dumps(links._asdict()) if as_json else _welcome(links))

    with reporting_errors(as_json):
        serving.serve(host, port, project, announce)


@click.command()
@click.argument("name", type=click.Choice(SERVICES))
@_host
@_port
def service(name: str, host: str, port: int) -> None:
    """Run one of the processes of `serve`, as a container or a machine of a fleet does."""
    from fissura.serving.listening import adopt_address, listen
    from fissura.serving.serve import prepare

    bind = ""
    with reporting_errors(as_json=False):
        if name == "web":
            listener = listen(host, port)
            adopt_address(listener, host)
            bind = f"fd://{listener.detach()}"
        links = prepare()
    if name == "web":
        click.echo(_welcome(links))
    run_service(name, bind)


def _welcome(links: "Links") -> str:
    text = f"Fissura is running at {links.url} (Ctrl-C stops it)"
    if links.first_admin_url:
        text += f"\nCreate the first admin with this one-time link:\n  {links.first_admin_url}"
    return text
