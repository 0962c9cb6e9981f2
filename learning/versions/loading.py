from learning.engine.model import Model, load_model
from learning.training.examples import label_classes
from learning.versions.files import local_copy
from learning.versions.models import Version


def load_version(version: Version) -> Model:
    """Its channels are `version.class_ids`, under the names that those classes have today."""
    with local_copy(version) as path:
        model = load_model(path)
    by_id = {each.id: each for each in label_classes(version.project, archived=True)}
    classes = [by_id[class_id] for class_id in version.class_ids]
    renamed = {old: now.name for old, now in zip(version.class_names, classes, strict=True)}
    return model.adapted(classes, renamed)
