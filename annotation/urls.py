from annotation.classes import urls as classes
from annotation.exports import urls as exports
from annotation.gallery import urls as gallery
from annotation.imports import urls as imports
from annotation.labels import urls as labels
from annotation.review import urls as review
from annotation.roads import urls as roads
from annotation.statistics import urls as statistics
from annotation.workspace import urls as workspace

pages = [
    *classes.pages,
    *workspace.pages,
    *review.pages,
    *gallery.pages,
    *statistics.pages,
    *imports.pages,
    *exports.pages,
]
api = [
    *roads.api,
    *classes.api,
    *labels.api,
    *workspace.api,
    *review.api,
    *gallery.api,
    *statistics.api,
    *imports.api,
    *exports.api,
]
