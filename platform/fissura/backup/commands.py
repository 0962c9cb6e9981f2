from pathlib import Path

import click

from fissura.cli.support import Call, Outcome, project_command
from fissura.errors import InputError

SHOWN = 50


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--overwrite", is_flag=True, help="Replace FILE if it exists.")
@project_command
def backup(call: Call, file: Path, overwrite: bool) -> Outcome:
    """Write all projects' data, images and models to one archive, while people work."""
    from fissura.backup.writing import write_backup

    if file.exists() and not overwrite:
        raise InputError(f"{file} exists. Choose another name, or pass --overwrite.")
    written = write_backup(file, call.progress)
    lines = [f"Backed up {written.rows:,} rows and {written.files:,} files to {file}."]
    if written.linked:
        lines.append(f"Left out, being imported in place: {written.linked:,} images.")
    if written.missing:
        lines.append(f"Already missing: {len(written.missing):,} files. See `fissura check`.")
    data = {"file": file, **written._asdict()}
    return Outcome(data, "\n".join(lines), exit_code=1 if written.missing else 0)


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--overwrite", is_flag=True, help="Replace everything that is here now.")
@project_command
def restore(call: Call, file: Path, overwrite: bool) -> Outcome:
    """Verify a backup and restore all its projects, to SQLite or to PostgreSQL."""
    from fissura.accounts.models import Project
    from fissura.backup.restoring import restore_backup

    if _names_a_project() and Project.objects.count() > 1:
        raise InputError("A restore replaces every project, not one. Leave --project out.")
    manifest = restore_backup(file, call.progress, overwrite=overwrite)
    rows, taken = sum(manifest.rows.values()), manifest.created_at
    text = f"Restored {rows:,} rows and {manifest.files:,} files, as of {taken[:16]} UTC."
    return Outcome({"rows": rows, "files": manifest.files, "created_at": taken}, text)


@click.command()
@project_command
def check(call: Call) -> Outcome:
    """Find stored files that are missing or have changed, by default in all projects."""
    from fissura.backup.checking import check_files

    files, findings = check_files(call.project if _names_a_project() else None, call.progress)
    lines = [f"{found.problem}: {found.file} ({found.owner})" for found in findings[:SHOWN]]
    if len(findings) > SHOWN:
        lines.append(f"… and {len(findings) - SHOWN:,} more, which --json lists.")
    lines.append(f"Checked {files:,} files: {len(findings) or 'none'} missing or changed.")
    data = {"files": files, "problems": [found._asdict() for found in findings]}
    return Outcome(data, "\n".join(lines), exit_code=1 if findings else 0)


def _names_a_project() -> bool:
    return click.get_current_context().params["project"] is not None
