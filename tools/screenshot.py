"""Take screenshots of the course's pages, and report browser errors and sideways scroll.

    python tools/screenshot.py lessons/pca "embed/ellipse?a=0" --out shots --views wide-light phone-dark

A long page is cut into numbered pieces. On a phone, four pieces stand side by side in each picture.
"""

import argparse
import io
import re
import sys
from pathlib import Path

from PIL import Image

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from harness import DISABLE_FEATURES_FLAG, collect_page_errors, launch_chromium, run_server, wait_until_idle

SIZES = {"wide": (1366, 768), "phone": (360, 740)}
VIEWS = [f"{size}-{theme}" for size in SIZES for theme in ("light", "dark")]
TILE_HEIGHT = 1700  # px


def split_image(image: Image.Image, column_count: int) -> list[Image.Image]:
    tops = range(0, image.height, TILE_HEIGHT)
    tiles = [image.crop((0, top, image.width, min(top + TILE_HEIGHT, image.height))) for top in tops]
    sheets = []
    for start in range(0, len(tiles), column_count):
        group = tiles[start : start + column_count]
        sheets.append(Image.new("RGB", ((image.width + 12) * len(group) - 12, group[0].height), "grey"))
        for index, tile in enumerate(group):
            sheets[-1].paste(tile, ((image.width + 12) * index, 0))
    return sheets


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("paths", nargs="+")
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("--views", nargs="+", choices=VIEWS, default=["wide-light"])
    parser.add_argument("--open", action="store_true", help="open every reveal and solution")
    arguments = parser.parse_args()
    arguments.out.mkdir(parents=True, exist_ok=True)
    with run_server("--no-warm-up") as server, launch_chromium(DISABLE_FEATURES_FLAG) as browser:
        for path in arguments.paths:
            for view in arguments.views:
                size, theme = view.split("-")
                width, height = SIZES[size]
                page = browser.new_page(viewport={"width": width, "height": height}, color_scheme=theme)
                errors = collect_page_errors(page)
                page.goto(server.url + path)
                wait_until_idle(page)
                page.add_style_tag(content=".controls { position: static !important }")
                if arguments.open:
                    page.evaluate("document.querySelectorAll('details:not(.more)').forEach(each => each.open = true)")
                if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
                    errors.append("the page scrolls sideways")
                overflow_script = (
                    "all => all.filter(each => each.scrollWidth > each.clientWidth + 1).map(each => each.textContent)"
                )
                errors += [
                    f"too wide: {text[:60]}" for text in page.locator(".display, .sheet").evaluate_all(overflow_script)
                ]
                errors += [text for text in page.locator(".problems").all_inner_texts() if text]
                heights = page.evaluate("[...document.querySelectorAll('.widget')].map(each => each.offsetHeight)")
                image = Image.open(io.BytesIO(page.screenshot(full_page=True, timeout=120_000)))
                stem = re.sub(r"\W+", "-", path)[:80] or "home"
                for index, sheet in enumerate(split_image(image, 4 if size == "phone" else 1), start=1):
                    file = arguments.out / f"{stem}-{view}-{index}.png"
                    sheet.save(file, compress_level=1)
                    print(file)
                print(f"  widget heights {heights}", *errors, sep="\n  FAULT: ")
                page.close()


if __name__ == "__main__":
    main()
