#!/usr/bin/env python
"""Django's own commands. Everyday work goes through the `fissura` command."""

from django.core.management import execute_from_command_line

from fissura.bootstrap import prepare_data_folder

if __name__ == "__main__":
    prepare_data_folder()
    execute_from_command_line()
