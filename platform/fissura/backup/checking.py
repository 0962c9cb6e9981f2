import hashlib
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from fissura.accounts.models import Project
from fissura.backup.references import Reference, references
from fissura.progress import Progress

BATCH = 256


class Finding(NamedTuple):
    problem: str  # "missing", "unreadable" or "changed"
    owner: str
    file: str


class Checked(NamedTuple):
    files: int
    findings: list[Finding]


def check_files(project: Project | None, progress: Progress) -> Checked:
    """Open every file that the database refers to, and compare it with its recorded hash."""
    wanted = list(references(project))
    findings: list[Finding] = []
    with ThreadPoolExecutor(4) as pool:
        for start in range(0, len(wanted), BATCH):
            progress(start, len(wanted), "Checking files")
            batch = wanted[start : start + BATCH]
            for reference, problem in zip(batch, pool.map(_problem, batch), strict=True):
                if problem:
                    findings.append(Finding(problem, reference.owner, reference.name))
    return Checked(len(wanted), findings)


def _problem(reference: Reference) -> str | None:
    try:
        with reference.open() as file:
            if reference.sha256 is None:
                return None
            digest = hashlib.sha256()
            while chunk := file.read(2**20):
                digest.update(chunk)
    except FileNotFoundError:
        return "missing"
    except OSError:
        return "unreadable"
    return None if digest.hexdigest() == reference.sha256 else "changed"
