"""Generated top-down road frames with exact masks, for the demo, tests and benchmarks."""

from annotation.synthetic.damage import CLASSES
from annotation.synthetic.demo import Demo, write_demo
from annotation.synthetic.frames import RoadFrame, road_frame

__all__ = ["CLASSES", "Demo", "RoadFrame", "road_frame", "write_demo"]
