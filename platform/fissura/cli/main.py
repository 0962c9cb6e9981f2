"""The `fissura` command. Command modules import Django only when they run, so help is quick."""

from importlib import import_module

import click

COMMAND_MODULES = [
    "fissura.serving.commands",
    "annotation.imports.commands",
    "learning.commands",
    "annotation.statistics.commands",
    "annotation.exports.commands",
    "learning.simulation.commands",
    "learning.comparison.commands",
    "fissura.backup.commands",
    "fissura.accounts.commands",
    "annotation.demo.commands",
]


@click.group(
    commands=[
        value
        for module in COMMAND_MODULES
        for value in vars(import_module(module)).values()
        if isinstance(value, click.Command)
    ],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="fissura")
def main() -> None:
    """Active-learning annotation for road-surface distress.

    Data lives in the folder that FISSURA_DATA names, by default in your user data folder.
    """
