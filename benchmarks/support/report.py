from dataclasses import dataclass, field


@dataclass
class Report:
    """Prints a benchmark's figures as they arrive, and remembers which missed their target."""

    missed: list[str] = field(default_factory=list)

    @property
    def met_all(self) -> bool:
        return not self.missed

    def figure(
        self,
        name: str,
        value: float,
        unit: str = "",
        *,
        at_least: float | None = None,
        at_most: float | None = None,
    ) -> None:
        line = f"{name:<64} {_number(value):>10} {unit:<9}"
        checks = []
        if at_least is not None:
            line += f" target ≥ {_number(at_least)}"
            checks.append(value >= at_least)
        if at_most is not None:
            line += f" target ≤ {_number(at_most)}"
            checks.append(value <= at_most)
        if checks:
            line += "  met" if all(checks) else "  MISSED"
        if not all(checks):
            self.missed.append(name)
        print(line.rstrip(), flush=True)


def _number(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"
