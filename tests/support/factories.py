import hashlib
from datetime import date
from io import BytesIO
from itertools import count

import numpy as np
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from PIL import Image

from annotation.labels.submitting import Answer, submit
from annotation.predictions.maps import ProbabilityMap, pack_map
from annotation.predictions.storing import Scored, store_predictions
from annotation.roads.adding import add_frames
from annotation.roads.models import Frame
from fissura.accounts.models import User

PASSWORD = "a long test password"
_numbers = count(1)


def make_user(project=None, role="annotator", username=None, **fields):
    user = User.objects.create_user(username or f"{role}{next(_numbers)}", None, PASSWORD, **fields)
    if project:
        project.memberships.create(user=user, role=role)
    return user


def make_survey(project, name="Spring", **fields):
    defaults = {"date": date(2026, 4, 1), **fields}
    return project.surveys.get_or_create(name=name, defaults=defaults)[0]


def make_section(project, name="North", road="A 1", **fields):
    road = project.roads.get_or_create(key=road, name=road)[0]
    return project.sections.get_or_create(road=road, key=name, name=name, defaults=fields)[0]


def noise_jpeg(size=(320, 192), seed=0):
    pixels = np.random.default_rng(seed).integers(90, 150, size[::-1], dtype=np.uint8)
    output = BytesIO()
    Image.fromarray(pixels).save(output, "JPEG")
    return output.getvalue()


def make_frames(project, how_many, *, survey=None, section=None, image=None, **fields):
    """Frames 5 m apart, each with a real image: the bytes in `image`, or its own noise."""
    survey, section = survey or make_survey(project), section or make_section(project)
    already = section.frames.filter(survey=survey).count()
    frames = []
    for index in range(already, already + how_many):
        number = next(_numbers)
        data = image or noise_jpeg(seed=number)
        width, height = Image.open(BytesIO(data)).size
        values = {
            "path": f"{number:05}.jpg",
            "file": default_storage.save(f"frames/{number}.jpg", ContentFile(data)),
            "sha256": hashlib.sha256(data).hexdigest(),
            "width": width,
            "height": height,
            "position": index * 5,
            "station_m": index * 5,
        }
        frames.append(Frame(project=project, survey=survey, section=section, **values | fields))
    add_frames(frames)
    return frames


def class_id(project, name="crack"):
    return project.classes.get(name=name).pk


def label(frame, user, shapes=(), **answer):
    """Submit a label that covers every class. With no shapes it says intact."""
    answer.setdefault("class_ids", [found.pk for found in frame.project.classes.all()])
    return submit(frame, user, Answer(list(shapes), **answer))


def make_scorer(project):
    """An active stand-in for a model that knows cracks and potholes."""
    project.scorers.update(is_active=False)
    return project.scorers.create(
        number=1000 + next(_numbers),
        class_ids=[class_id(project, "crack"), class_id(project, "pothole")],
        thresholds=[0.5, 0.5],
        distress_threshold=0.5,
        is_active=True,
    )


def predict(scorer, frame, *, distress=0.9, teach=0.5):
    """Store a prediction with one crack, from (64, 64) to (128, 96)."""
    probabilities = np.zeros((2, -(-frame.height // 16), -(-frame.width // 16)), np.float32)
    probabilities[0, 4:6, 4:8] = distress
    packed = pack_map(ProbabilityMap(probabilities, 16))
    found = scorer.class_ids[:1] if distress >= 0.5 else []
    store_predictions(scorer, [Scored(frame.pk, teach, distress, teach, found, b"", packed)])
