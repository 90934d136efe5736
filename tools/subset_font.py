"""Build static/fonts/source-sans.woff2 from the full Source Sans 3 variable font. Needs `fonttools[woff]`.

    python tools/subset_font.py SourceSans3VF-Upright.woff2

The subset keeps Latin, Greek, punctuation and mathematics. Its licence reserves the name "Source", so it is renamed.
"""

import sys
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

OUTPUT_PATH = Path(__file__).parents[1] / "static/fonts/source-sans.woff2"
UNICODE_RANGES = "20-17F,2B0-30F,370-3FF,1D00-1DBF,2000-27FF,2C7C"
LAYOUT_FEATURES = ["ccmp", "kern", "mark", "mkmk", "pnum", "tnum"]
FONT_NAME_IDS = {1, 3, 4, 6, 16, 25}


def write_font_subset() -> None:
    font = TTFont(sys.argv[1])
    subsetter = subset.Subsetter(subset.Options(layout_features=LAYOUT_FEATURES, name_IDs=["*"], hinting=False))
    subsetter.populate(unicodes=subset.parse_unicodes(UNICODE_RANGES))
    subsetter.subset(font)
    for record in font["name"].names:
        if record.nameID in FONT_NAME_IDS or record.nameID > 255:
            record.string = record.toUnicode().replace("Source", "SVD")
    font.flavor = "woff2"
    font.save(OUTPUT_PATH)


if __name__ == "__main__":
    write_font_subset()
