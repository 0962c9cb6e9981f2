"""The rows of the comparison. This module needs no torch, so that `--help` is quick."""

from typing import NamedTuple

from learning.engine.registry import DEFAULT_NETWORK


class Row(NamedTuple):
    title: str
    network: str | None  # None is the CrackIT-style detector
    options: dict[str, str | float] = {}

    @property
    def patch(self) -> int:
        return int(self.options.get("patch", 64))


ROWS = {
    "asinvos": Row("ASINVOS net (dropout)", "asinvos"),
    "asinvos-batchnorm": Row("ASINVOS, batch norm", "asinvos", {"regulariser": "batchnorm"}),
    "asinvos-both": Row("ASINVOS, dropout and batch norm", "asinvos", {"regulariser": "both"}),
    "asinvos-decay": Row("ASINVOS, weight decay", "asinvos", {"weight_decay": 0.1}),
    "asinvos-maxnorm": Row("ASINVOS, max-norm", "asinvos", {"max_norm": 1.5}),
    "asinvos-topological": Row("ASINVOS, topological coding", "asinvos", {"coding": "topological"}),
    "asinvos-96": Row("ASINVOS, 96 px", "asinvos", {"patch": 96}),
    "asinvos-mod": Row("ASINVOS-mod", "asinvos-mod"),
    "rcd": Row("RCD, 64 px", "rcd"),
    "rcd-99": Row("RCD, 99 px", "rcd", {"patch": 99}),
    "crackit": Row("CrackIT-style", None),
    "default": Row("Fissura's default network", DEFAULT_NETWORK),
}
