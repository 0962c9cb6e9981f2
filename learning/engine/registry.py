"""The networks that can be trained. Naming them needs no torch; building one does."""

from typing import NamedTuple


class Entry(NamedTuple):
    title: str
    builder: str  # a subclass of `Network`, as `pkgutil.resolve_name` spells it


DEFAULT_NETWORK = "fissura"
NETWORKS = {
    DEFAULT_NETWORK: Entry("Fissura net", "learning.engine.dense:DenseNet"),
    "asinvos": Entry("ASINVOS net", "learning.engine.paper.networks:Asinvos"),
    "asinvos-mod": Entry("ASINVOS-mod", "learning.engine.paper.networks:AsinvosMod"),
    "rcd": Entry("RCD net", "learning.engine.paper.networks:Rcd"),
}
