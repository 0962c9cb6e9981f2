"""Samples frames from videos: by time, or by distance along a GPS track."""

import math
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from tempfile import mkdtemp

import av
from av.container import InputContainer

from annotation.formats.files import File, Pile, why
from annotation.formats.tables import SUFFIXES as TABLE_SUFFIXES
from annotation.imports.manifest import Place
from annotation.imports.options import ImportOptions
from annotation.imports.tracks import Track, read_track
from fissura.errors import InputError
from fissura.progress import Progress

EVERY_SECONDS, EVERY_METRES = 0.5, 5.0
# Naming the container keeps FFmpeg from taking a file for a playlist of other files and hosts.
_CONTAINERS = {
    **dict.fromkeys([".mp4", ".mov", ".m4v"], "mov"),
    **dict.fromkeys([".mkv", ".webm"], "matroska"),
    **dict.fromkeys([".mts", ".m2ts", ".ts"], "mpegts"),
    ".avi": "avi",
}
SUFFIXES = tuple(_CONTAINERS)


def sample_videos(
    pile: Pile, options: ImportOptions, scratch: Path, progress: Progress
) -> dict[str, Place]:
    """Replace each video in the pile by frames such as drive.mp4/000120.jpg."""
    videos = pile.take(pile.with_suffix(*SUFFIXES))
    tracks = {video: _track_file(video, pile, options) for video in videos}
    places: dict[str, Place] = {}
    for video, track_file in tracks.items():
        track = _track(track_file, pile) if track_file else None
        if options.every_metres and not track:
            reason = "Sampling by distance needs a GPX or CSV track of the same name."
            pile.report("rejected", video.name, reason)
            continue
        try:
            for file, place in _sample(video, track, options, scratch, pile, progress):
                pile.add(file)
                places[file.name] = place
        except (av.FFmpegError, OSError) as error:
            reason = f"The video is not read to its end. {why(error)}"
            pile.report("rejected", video.name, reason)
    return places


def _track_file(video: File, pile: Pile, options: ImportOptions) -> File | None:
    if options.track:
        return File(Path(options.track).name, Path(options.track), pile.encoding)
    stem = video.name.rpartition(".")[0].lower()
    tracks = pile.with_suffix(".gpx", *TABLE_SUFFIXES)
    namesakes = [file for file in tracks if file.name.rpartition(".")[0].lower() == stem]
    general = [f for f in tracks if f.suffix == ".gpx" or f.basename.startswith(("track", "gps"))]
    return namesakes[0] if namesakes else general[0] if len(general) == 1 else None


def _track(file: File, pile: Pile) -> Track:
    pile.take([file])
    try:
        return read_track(file)
    except (InputError, OSError) as error:
        raise InputError(f"{file.name}: {error} Nothing was imported.") from error


def _sample(
    video: File,
    track: Track | None,
    options: ImportOptions,
    scratch: Path,
    pile: Pile,
    progress: Progress,
) -> Iterator[tuple[File, Place]]:
    folder = Path(mkdtemp(dir=scratch))
    with av.open(str(video.path), format=_CONTAINERS[video.suffix]) as container:
        if not container.streams.video:
            pile.report("rejected", video.name, "It holds no video.")
            return
        stream = container.streams.video[0]
        stream.thread_type = "AUTO"
        start = _start(container, track, video, pile)
        first, last_slot, off_track = None, None, False
        for index, frame in enumerate(container.decode(stream)):
            progress(index, stream.frames, f"Sampling {video.name}")
            clock = (
                frame.time if frame.pts is not None else index / float(stream.guessed_rate or 25)
            )
            first = clock if first is None else first
            place = _place(start, clock - first, track)
            off_track |= bool(track) and place.position is None
            slot = _slot(clock - first, place.station_m, options)
            if slot != last_slot:
                last_slot, path = slot, folder / f"{index:06}.jpg"
                image = frame.to_image().rotate(frame.rotation, expand=True)  # type: ignore[no-untyped-call]
                image.save(path, quality=92)
                yield File(f"{video.name}/{path.name}", path), place
    if off_track:
        pile.report("note", video.name, "Where the track does not reach, it is sampled by time.")


def _start(container: InputContainer, track: Track | None, video: File, pile: Pile) -> float | None:
    """When the video begins, in Unix time."""
    recorded = None
    with suppress(KeyError, ValueError):
        recorded = datetime.fromisoformat(container.metadata["creation_time"]).timestamp()
    if track is None:
        return recorded
    length = (container.duration or 0) / av.time_base
    if recorded and track.seconds[0] - length < recorded < track.seconds[-1]:
        return recorded
    reason = "Its clock does not fit its track, so both are taken to start together."
    pile.report("note", video.name, reason)
    return float(track.seconds[0])


def _place(start: float | None, second: float, track: Track | None) -> Place:
    if start is None:
        return Place()
    place = Place(taken_at=datetime.fromtimestamp(start + second, UTC))
    if track and (fix := track.at(start + second)):
        place.position, place.station_m = fix[0], round(fix[1], 2)
    return place


def _slot(second: float, metres: float | None, options: ImportOptions) -> tuple[str, int]:
    """The first frame of each slot is kept."""
    if metres is not None and not options.every_seconds:
        return "metres", math.floor(metres / (options.every_metres or EVERY_METRES))
    return "seconds", math.floor(second / (options.every_seconds or EVERY_SECONDS) + 1e-6)
