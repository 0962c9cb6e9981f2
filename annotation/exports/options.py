from dataclasses import dataclass, field

# Named here, apart from the writers, so that `fissura --help` need not import them.
FORMATS = ("coco", "cvat", "masks", "voc", "yolo", "yolo-seg")
STATES = ("confirmed", "in_review", "unlabelled")


@dataclass(frozen=True)
class ExportOptions:
    format: str
    survey: int | None = None
    sections: list[int] = field(default_factory=list)
    state: str = "confirmed"
    test_share: float = 0  # above 0, whole sections go to a test folder
    images: bool = True
    predictions: bool = False  # the model's shapes in place of labels, whatever the state
