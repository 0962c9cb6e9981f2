"""Generated pictures that stand in until a class has examples of its own.

`python -m annotation.classes.samples frontend/public` draws them again.
"""

import sys
from pathlib import Path

# For each grid feature: forms of `annotation.synthetic.damage` and their seeds.
_FORMS = {
    "RISS": {"long crack": 3, "alligator crack": 1},
    "AUS": {"pothole": 1},
    "EFLI": {"inlaid patch": 2},
    "AFLI": {"applied patch": 1},
    "ONA": {"open joint": 1},
    "BIN": {"bleeding": 1},
}


def samples_of(grid_feature: str) -> list[tuple[str, str]]:
    """Static file names with their captions."""
    return [(_name(form), f"Generated: {form}") for form in _FORMS.get(grid_feature, ())]


def _name(form: str) -> str:
    return f"samples/{form.replace(' ', '-')}.jpg"


def _draw(form: str, seed: int, folder: Path) -> None:
    from PIL import Image

    from annotation.synthetic.canvas import WIDTH_M, Canvas
    from annotation.synthetic.damage import Damage
    from annotation.synthetic.frames import photograph

    width, height, station = 720, 405, 20
    damage = Damage(form, WIDTH_M / 2, station + WIDTH_M * height / width / 2, seed)
    frame = photograph(Canvas.blank(width, height, station, seed), [damage], day=seed)
    Image.fromarray(frame.pixels[:, 160:-160]).save(folder / _name(form), quality=70)


if __name__ == "__main__":
    for forms in _FORMS.values():
        for form, seed in forms.items():
            _draw(form, seed, Path(sys.argv[1]))
