from collections.abc import Callable
from typing import NamedTuple


class Unit(NamedTuple):
    symbol: str  # for the heading of a spreadsheet's column
    digits: int | None  # kept in data; None makes a whole number
    words: Callable[[float], str]

    def show(self, value: float | None) -> str:
        return "–" if value is None else self.words(value)


def _share(share: float) -> str:
    """Rounding never claims none or all."""
    if 0 < share < 0.001:
        return "<0.1%"
    return ">99.9%" if 0.999 < share < 1 else f"{share:.1%}".replace(".0%", "%")


def _distance(metres: float) -> str:
    return f"{metres:,.0f} m" if metres < 10_000 else f"{metres / 1000:,.1f} km"


def _area(area: float) -> str:
    if 0 < area < 0.005:
        return "<0.01 m²"
    return f"{area:,.{2 if 0 < area < 100 else 0}f} m²"


def _duration(seconds: float) -> str:
    if seconds < 90:
        return f"{seconds:.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 5400 else f"{seconds / 3600:,.1f} h"


COUNT = Unit("", None, "{:,.0f}".format)
SHARE = Unit("0 to 1", 7, _share)
SCORE = Unit("", 4, "{:.2f}".format)
METRES = Unit("m", 2, _distance)
FINE_METRES = Unit("m", 2, "{:,.1f} m".format)
SQUARE_METRES = Unit("m²", 6, _area)
SECONDS = Unit("s", 1, _duration)
