"""The methods and controls, by what sets them apart. In all else they are trained alike."""

from typing import Literal, NamedTuple

MethodName = Literal["target_only", "joint", "joint_rtn", "frozen_rtn", "metaxl", "metaxl_identity"]
BASELINE = "joint"


class Method(NamedTuple):
    uses_source: bool = True
    rtn: Literal["frozen", "joint", "meta"] | None = None  # how the RTN learns, if there is one
    starts_as_identity: bool = False


METHODS = {
    "target_only": Method(uses_source=False),
    "joint": Method(),
    "joint_rtn": Method(rtn="joint"),
    "frozen_rtn": Method(rtn="frozen"),
    "metaxl": Method(rtn="meta"),
    "metaxl_identity": Method(rtn="meta", starts_as_identity=True),
}
