from annotation.classes.models import GridFeature, LabelClass
from fissura.accounts.models import Project

# Okabe and Ito's palette, then colours from Paul Tol's: both are made for colour-blind readers.
COLOURS = [
    *("#e69f00", "#56b4e9", "#009e73", "#f0e442", "#cc79a7", "#0072b2", "#d55e00"),
    *("#aa4499", "#99ddff", "#bbcc33", "#ffaabb", "#44bb99"),
]

_DEFAULTS = [
    (
        "crack",
        GridFeature.RISS,
        "A fracture in the surface, open or sealed. Trace single cracks with the line tool, and "
        "outline a network of them. Shadows of wires and tyre marks are not cracks.",
    ),
    (
        "pothole",
        GridFeature.AUS,
        "A hole or break-out where material is missing. Outline its broken rim.",
    ),
    (
        "inlaid patch",
        GridFeature.EFLI,
        "A repair that was cut out and refilled level with the road, usually with straight edges.",
    ),
    (
        "applied patch",
        GridFeature.AFLI,
        "A repair spread on top of the surface, usually with an irregular, raised edge.",
    ),
    (
        "open joint",
        GridFeature.ONA,
        "A construction seam that has opened: straight, and along or square to the lane.",
    ),
    (
        "bleeding",
        GridFeature.BIN,
        "Binder that has risen to the surface: smooth, dark and often in the wheel tracks.",
    ),
]


def add_default_classes(project: Project) -> None:
    LabelClass.objects.bulk_create(
        LabelClass(project=project, name=name, colour=colour, grid_feature=feature, guidance=text)
        for (name, feature, text), colour in zip(_DEFAULTS, COLOURS, strict=False)
    )
