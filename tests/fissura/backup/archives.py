import json
from zipfile import ZipFile

from fissura.backup.writing import write_backup
from fissura.progress import silent


def backed_up(path, progress=silent):
    write_backup(path, progress)
    return path


def contents(path):
    """Every table's rows and every file's bytes, in a form that can be compared."""
    with ZipFile(path) as archive:
        return {
            name: _rows(archive.read(name)) if name.startswith("tables/") else archive.read(name)
            for name in archive.namelist()
            if name != "manifest.json"
        }


def _rows(table):
    columns, *rows = map(json.loads, table.splitlines())
    return [dict(zip(columns, row, strict=True)) for row in rows]


def rewritten(path, changes):
    """A copy with some members replaced, or left out where the change is None."""
    copy = path.with_name("rewritten.zip")
    with ZipFile(path) as source, ZipFile(copy, "w") as target:
        members = {name: source.read(name) for name in source.namelist()} | changes
        for name, data in members.items():
            if data is not None:
                target.writestr(name, data)
    return copy
