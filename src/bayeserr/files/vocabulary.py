"""What the name of a column says about its role."""

import re
from collections.abc import Sequence

_LABEL = re.compile(
    r"(true|ref|reference)?"
    r"(class|classes|classe|clase|klasse|labels?|landcover|landuse|lulc|lc|crop|covertype|species|target|category"
    r"|groundtruth|truth|gt)"
    r"(class|label|type)?(id|name|code|value|index|no|num|number)?"
)
_ROLES = {
    "identifier": re.compile(
        r"(system|row)?index|idx|unnamed\d+|indexlevel\d+|no|nr|cat|key|sample|pixel|point|obs|cell"
        r"|(f|o|g|u|uu|object|feature|sample|pixel|point|row|cell)?id\d?|(sample|pixel|point|row)(no|num|number)"
    ),
    "coordinate": re.compile(
        r"rows?|cols?|column|line|geo|geom|geometry|wkt|lat|latitude|lon|long|lng|longitude|easting|northing"
        r"|(utm|map|point|pixel|file|image|coords?|centroid|pos)[xy]|[xy](utm|map|coord|coordinate|pos)|coordsx[12]"
    ),
    "grouping": re.compile(r"(group|field|plot|site|polygon|poly|parcel|region|roi|tile|scene)(id|no|num|number)?"),
    "bookkeeping": re.compile(
        r"random|fold|split|date|year|timestamp|systemtime(start|end)|shape(area|len|leng|length)"
        r"|classification|predicted(class|label)?|prediction|qa(\d\d|pixel|radsat)|pixelqa|scl|fmask"
    ),
}
_ENDS_IN_ID = re.compile(r"[\W_](id|Id|ID)$|[a-z](Id|ID)$|^(id|Id|ID)[\W_]")


def _key(name: str) -> str:
    return re.sub(r"[\W_]", "", re.sub(r" \(\d+\)$", "", name).casefold())


def names_a_label(name: str) -> bool:
    return bool(_LABEL.fullmatch(_key(name)))


def roles_by_name(names: Sequence[str]) -> dict[int, str]:
    """The role of each column whose name says that it is not a band."""
    keys = [_key(name) for name in names]
    roles = {}
    for position, (name, key) in enumerate(zip(names, keys, strict=True)):
        if names_a_label(name):
            roles[position] = "label"
        elif role := next((role for role, pattern in _ROLES.items() if pattern.fullmatch(key)), None):
            roles[position] = role
        elif _ENDS_IN_ID.search(name) or name == "#":
            roles[position] = "identifier"
    return roles


def map_axes(names: Sequence[str]) -> list[int]:
    """The positions of x, y and z among numeric columns, if they locate the other columns' measurements."""
    keys = [_key(name) for name in names]
    if {"x", "y"} <= set(keys) and any(len(key) > 1 or key in "rgb" for key in keys):
        return [position for position, key in enumerate(keys) if key in ("x", "y", "z")]
    return []
