"""All of a page's JavaScript modules in one compressed file, which static/js/offline/load-modules.js unpacks.

Requested one by one from a plain file server, a lesson's modules take about 1.5 s of round trips on a 50 ms link.
"""

import gzip
import json
import posixpath
import re

from svd_lab.course.assets import list_assets, read_asset

BUNDLE_ASSET = "modules.bin"
_EXCLUDED_PREFIXES = ("js/offline/", "js/scorm/", "js/sphinx/", "js/workbench/")
_RELATIVE_SPECIFIER = re.compile(r"""(\b(?:from |import |import\()["`])(\.{1,2}/[^"`]+)""")


def build_module_bundle() -> bytes:
    """Return gzipped JSON that maps each module's path below js/ to its source."""
    names = (name for name in list_assets() if name.startswith("js/") and not name.startswith(_EXCLUDED_PREFIXES))
    sources = {name.removeprefix("js/"): read_asset(name).decode() for name in names}
    modules = {path: replace_relative_specifiers(source, path) for path, source in sources.items()}
    return gzip.compress(json.dumps(modules, ensure_ascii=False).encode(), mtime=0)


def replace_relative_specifiers(source: str, module_path: str) -> str:
    """Rewrite relative import specifiers as `svd-lab/…`, since they cannot be resolved against a blob URL."""
    directory = posixpath.dirname(module_path)
    return _RELATIVE_SPECIFIER.sub(
        lambda match: f"{match[1]}svd-lab/{posixpath.normpath(posixpath.join(directory, match[2]))}", source
    )
