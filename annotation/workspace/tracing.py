from io import BytesIO

from annotation.geometry.shapes import Point
from annotation.images.decode import decode
from annotation.roads.models import Frame
from annotation.roads.pictures import frame_bytes
from annotation.workspace.disclosure import sight_of
from annotation.workspace.least_cost import follow_crack
from fissura.accounts.models import User
from fissura.errors import InputError


def trace(frame: Frame, user: User, start: Point, end: Point) -> list[Point]:
    sight = sight_of(frame, user)
    if sight.is_blind:
        raise InputError("A blind frame is labelled without assistance.")
    if not all(0 <= x <= frame.width and 0 <= y <= frame.height for x, y in (start, end)):
        raise InputError(f"Both ends must lie inside the {frame.width}×{frame.height} frame.")
    grey = decode(BytesIO(frame_bytes(frame)), grey=True)
    opinion = sight.disclose()
    return follow_crack(grey, start, end, opinion.map if opinion else None)
