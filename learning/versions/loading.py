import logging

from fissura.errors import InputError
from learning.engine.model import Model, load_model
from learning.training.examples import label_classes
from learning.versions.files import local_copy
from learning.versions.models import Version

logger = logging.getLogger(__name__)


def load_version(version: Version) -> Model:
    """Its channels are `version.class_ids`, under the names that those classes have today."""
    with local_copy(version) as path:
        model = load_model(path)
    by_id = {each.id: each for each in label_classes(version.project, archived=True)}
    classes = [by_id[class_id] for class_id in version.class_ids]
    renamed = {old: now.name for old, now in zip(version.class_names, classes, strict=True)}
    return model.adapted(classes, renamed)


def load_if_sound(version: Version) -> Model | None:
    """For work on a successor, which a broken active model must not stand in the way of."""
    try:
        return load_version(version)
    except InputError as error:
        logger.warning("Going on without %s of %s. %s", version, version.project, error)
        return None
