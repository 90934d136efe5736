"""The one file that holds an exported page's JavaScript modules."""

import gzip
import json
import re

import pytest

from svd_lab.export.module_bundle import build_module_bundle, replace_relative_specifiers


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ('import { a } from "./b.js";', 'import { a } from "svd-lab/page/b.js";'),
        ('import "../dom.js";', 'import "svd-lab/dom.js";'),
        ("await import(`./${view}.js`)", "await import(`svd-lab/page/${view}.js`)"),
        ('fetch("./data.bin")', 'fetch("./data.bin")'),
    ],
)
def test_relative_specifiers_become_bare(source, expected):
    assert replace_relative_specifiers(source, "page/start.js") == expected


def test_each_static_import_is_in_the_bundle():
    modules = json.loads(gzip.decompress(build_module_bundle()))
    specifiers = {name for source in modules.values() for name in re.findall(r'from "([^"]+\.js)";', source)}
    assert "svd-lab/progress/store.js" in specifiers
    assert specifiers <= {f"svd-lab/{path}" for path in modules}
