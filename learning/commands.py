import time
from pathlib import Path

import click

from fissura.cli.support import Call, Outcome, project_command
from fissura.errors import InputError


@click.command()
@click.option("--from-scratch", is_flag=True, help="Use neither the active model nor the starter.")
@click.option("--approve", is_flag=True, help="Make the new model active, whatever its verdict.")
@click.option("--seed", type=click.IntRange(0, 2**31 - 1), default=0, help="For repeatable runs.")
@click.option(
    "--steps",
    type=click.IntRange(10, 1_000_000),
    help="How long to train; by default as the project's training settings say.",
)
@project_command
def train(call: Call, from_scratch: bool, approve: bool, seed: int, steps: int | None) -> Outcome:
    """Train a model now, on the confirmed labels."""
    from learning.approval import deciding
    from learning.training.requesting import train_here

    started = time.monotonic()
    version = train_here(
        call.project, call.progress, from_scratch=from_scratch, seed=seed, steps=steps
    )
    report = version.reports.latest("pk")
    if approve:
        deciding.approve(report, None, "")
    data = {
        "model": version.number,
        "active": approve,
        "parent": version.parent.number if version.parent else None,
        "labelled_frames": version.labelled_frames,
        "threshold": version.distress_threshold,
        "verdict": report.verdict,
        "reason": report.reason,
        "seconds": round(time.monotonic() - started, 1),
    }
    next_step = (
        "It is now active. `fissura serve` or `fissura score` re-scores the unlabelled frames."
        if approve
        else "It waits for an expert on the Models page."
    )
    lines = [
        f"Trained {version} from {version.labelled_frames:,} labelled frames "
        f"in {data['seconds']:.0f} s.",
        f"{report.get_verdict_display()}. {report.reason}",
        next_step,
    ]
    return Outcome(data, "\n".join(lines))


@click.command()
@project_command
def score(call: Call) -> Outcome:
    """Score the unlabelled frames that the active model has not scored yet."""
    from learning.scoring.requesting import score_here

    result = score_here(call.project, call.progress)
    if result["model"] is None:
        return Outcome(result, "No model is active, so frames that stand out were put first.")
    text = f"Model {result['model']} scored {result['scored']:,} frames. None is left to score."
    if result["unreadable"]:
        text += f" {result['unreadable']:,} could not be read: the Models page names them."
    return Outcome(result, text)


@click.command()
@click.argument("images", type=click.Path(exists=True, path_type=Path))
@click.option(
    "--out",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder for the maps.",
)
@project_command
def predict(call: Call, images: Path, out: Path) -> Outcome:
    """Write the active model's distress probability for each image, as a grey PNG."""
    from learning.scoring.folder import predict_files
    from learning.versions.loading import load_version
    from learning.versions.lookup import active_version

    if not (version := active_version(call.project)):
        raise InputError("No model is active. Run `fissura train --approve` first.")
    scores, unreadable = predict_files(load_version(version), images, out, call.progress)
    data = {
        "model": version.number,
        "threshold": version.distress_threshold,
        "written": len(scores),
        "scores": scores,
        "unreadable": unreadable,
    }
    lines = [f"{version} wrote {len(scores):,} maps to {out}."]
    lines += [f"Skipped {path}: {reason}" for path, reason in unreadable.items()]
    return Outcome(data, "\n".join(lines), exit_code=int(not scores))
