"""What the name of a column suggests. Its values have the last word, in `columns`."""

import re
from functools import lru_cache

FIELDS = "field|polygon|poly|parcel|parcelle|parcela|plot|roi|subject|speaker|patient|participant|site"
_NUMBERED = "(id|no|nr|num|number)"
_ROLES = {
    "label": r"(true|ref|reference)?(class|classes|classe|clase|klasse|labels?|landcover|landuse|lulc|lc|crop|covertype"
    r"|species|target|category|groundtruth|truth|gt)(class|label|type)?(id|name|code|value|index|no|num|number)?",
    "grouping": rf"({FIELDS}|group|region|tile|scene)({_NUMBERED}|name|code)?",
    "identifier": r"(system|row)?index|idx|unnamed\d+|indexlevel\d+|cat|line|(f|o|g|u|uu|object|feature|row|cell)?id\d?"
    rf"|(sample|pixel|point|obs|specimen|serial|record|accession|barcode){_NUMBERED}?|row{_NUMBERED}",
    "coordinate": r"geo|geom|geometry|wkt|utm[en]|coordsx[12]|[xy](utm|map|coord|coordinate|pos|pixel)"
    r"|rows|cols|(pixel|image)?(row|col|column)(index|idx)?"
    r"|(decimal|gps|utm|centroid|center|centre)?(lat|latitude|lon|long|lng|longitude|easting|northing)"
    r"(dd|deg|degrees|wgs84|utm|m)?|(utm|map|point|pixel|file|image|coords?|centroid|pos)[xy]",
    "bookkeeping": rf"(fold|split|rep(licate|lication|eat|etition)?|batch|run|trial){_NUMBERED}?|date|year|month"
    r"|doy|dayofyear|julianday|classification|predicted(class|label)?|qa(\d\d|pixel|radsat)|pixelqa|scl|fmask|msk.+",
    "computed": r"random|timestamp|systemtime(start|end)|shape(area|len|leng|length)|coveragefraction|prediction",
}
# Here case and punctuation matter. pandas and readr call an index that has no name level_0 and ...1.
_IDENTIFIER = re.compile(r"[\W_](id|Id|ID|fid|FID)$|[a-z](Id|ID)$|^(id|Id|ID)[\W_]|^(#|level_0|\.\.\.1)$")
# These number the rows only if no value repeats. R's read.csv calls saved row names X.
ROW_NUMBER = re.compile(r"(no|No|nr|Nr|NR)\.?|(?i:key|cell)|X(\.1)?")
NUMBERING = re.compile(r"(?i)[\W_](no|nr|num|number)\.?$|nummer$|#")
SPECTRAL = re.compile(r"red.*|.*(blue|green|nir|swir|ndvi).*|[rgb]|(sr)?(b|band)\d+a?|\d+(nm)?")
DATED = re.compile(r"date|datum|fecha|time|year|^yr$|jahr|collected|acquired")
SIZE = re.compile(r"(poly|polygon|field|plot)?(area|perimeter|hectares|acres)(ha|m2|km2|m|sqm)?")
# Columns that repeat as labels do, but seldom are what is classified.
CIRCUMSTANCE = re.compile(r"sex|gender|observer|operator|season|sensor|weather|quality|flag|notes?|remarks?|comments?")
LAST_RESORT = re.compile(r"classification|region|site|groupid|subject|speaker")
WAVELENGTH = re.compile(r"(wave|wvl|wl|lambda|freq|ramanshift).*|nm|bands?|channel")
# How the name of an x becomes that of its y, with the pairs that best show a grid of pixels first.
AXES = {"column|col": "row", "easting": "northing", "utme": "utmn", "x1": "x2", "^x|x$": "y"}
AXES |= {"longitude": "latitude", "long?|lng": "lat"}


def key_of(name: str) -> str:
    """A name without case, punctuation, a unit of length, or the mark of a repeat."""
    return re.sub(r"[\W_]", "", re.sub(r" \(\d+\)$|(?<=^[xyzXYZ])[ _][(\[]?(m|ft|deg)[)\]]?$", "", name).casefold())


@lru_cache(maxsize=2**13)
def role_by_name(name: str) -> str | None:
    key = key_of(name)
    role = next((role for role, pattern in _ROLES.items() if re.fullmatch(pattern, key)), None)
    return role or ("identifier" if _IDENTIFIER.search(name) else None)


def names_a_label(name: str) -> bool:
    return role_by_name(name) == "label"
