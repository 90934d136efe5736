"""Builds Pyodide and the libraries into compressed archives, once, in the user cache."""

import hashlib
import json
import lzma
import tempfile
import zipfile
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import distribution
from pathlib import Path

from svd_lab.runtime.dependencies import find_source_files, find_standard_modules, list_widget_modules
from svd_lab.runtime.downloads import NUMPY, PYODIDE, XZ_DECODER, fetch_package, get_cache_directory, run_tool
from svd_lab.runtime.files import Files, create_zip, read_zip, write_files
from svd_lab.widgets import CATALOGUE

LIBRARIES = ("param", "markupsafe", "segno")  # they run as pure Python, so the installed copies are shipped
CODE_ARCHIVES = ("code", "stdlib")  # the second tier, which no widget may need
_UNUSED_NUMPY_PACKAGES = {"tests", "f2py", "_pyinstaller", "include", "_examples"}
_DIRECTORY = Path(__file__).parent
_COMPILER_PATHS = (_DIRECTORY / "compile.mjs", _DIRECTORY / "in_browser/compiler.py")
_LOADER_PATH = _DIRECTORY / "in_browser/loader.py"


def list_import_groups() -> dict[str, list[str]]:
    """Return archive name -> modules. An archive holds what importing its modules adds to the archives before it."""
    standard_modules = find_standard_modules(find_source_files(list_widget_modules(CATALOGUE)))
    lazy_modules = ["annotationlib", "concurrent.futures.thread", "logging", "encodings.ascii", "encodings.latin_1"]
    return {
        "boot": ["importlib.machinery", "json", "lzma", "pathlib", "typing", "zipfile", "encodings.cp437"],
        "base": ["numpy"],
        "libraries": ["numpy.typing", "param", "markupsafe", *lazy_modules, *standard_modules],
        "random": ["numpy.random"],
        "extras": ["numpy.ma", "numpy.fft", "numpy.polynomial", "numpy.rec", "numpy.char", "html", "_strptime"],
        "qr": ["segno"],
        "code": [
            *("numpy.testing", "csv", "pprint", "pydoc", "statistics", "timeit", "uuid"),
            *("encodings.cp1252", "encodings.utf_16", "encodings.utf_8_sig"),
        ],
    }


def get_runtime_directory(report: Callable[[str], None], *, offline: bool = False) -> Path:
    """Return the cached runtime, building it if its inputs have changed.

    Raises ValueError if that fails, or if it needs a download and `offline` is true.
    """
    groups = json.dumps(list_import_groups())
    versions = [package.sha256 for package in (PYODIDE, NUMPY, XZ_DECODER)]
    versions += [distribution(name).version for name in LIBRARIES]
    sources = [path.read_bytes() for path in (Path(__file__), _LOADER_PATH, *_COMPILER_PATHS)]
    digest = hashlib.sha256(b"".join([groups.encode(), *map(str.encode, versions), *sources]))
    directory = get_cache_directory() / f"runtime-{digest.hexdigest()[:16]}"
    if not directory.is_dir():
        pyodide_directory = fetch_package(PYODIDE, report, offline=offline)
        numpy_wheel = fetch_package(NUMPY, report, offline=offline) / NUMPY.filenames[0]
        decoder_path = fetch_package(XZ_DECODER, report, offline=offline) / XZ_DECODER.filenames[0]
        report("Compiling Python for the browser (once only)")
        with tempfile.TemporaryDirectory(dir=directory.parent) as scratch_name:
            build_directory = Path(scratch_name, "build")
            write_files(
                build_directory, _iter_runtime_files(Path(scratch_name), pyodide_directory, numpy_wheel, groups)
            )
            write_files(build_directory, [("python/xz", _convert_decoder_to_module(decoder_path.read_bytes()))])
            if not directory.is_dir():  # another process may have built it
                build_directory.rename(directory)
    return directory


def compress_archive(files: Files) -> bytes:
    """Compress the files as one stream, which is a third smaller than a deflated zip."""
    return _compress_xz(create_zip(files, zipfile.ZIP_STORED))


def _compress_xz(content: bytes) -> bytes:
    return lzma.compress(content, check=lzma.CHECK_CRC32)


def _convert_decoder_to_module(umd_source: bytes) -> bytes:
    return b'const exports = {}, require = () => ({});\n%b\nexport default exports["xz-decompress"];' % umd_source


def _iter_runtime_files(scratch_directory: Path, pyodide_directory: Path, numpy_wheel: Path, groups: str) -> Files:
    wheel_files = read_zip(numpy_wheel)
    compiled_files = _compile_modules(scratch_directory, pyodide_directory, wheel_files, groups)
    archives, module_index = _split_archives(compiled_files)
    boot_files = [*archives.pop("boot"), ("svd_lab_loader.py", _LOADER_PATH.read_bytes())]
    lock = json.loads((pyodide_directory / "pyodide-lock.json").read_bytes())
    settings = {"lock": {**lock, "packages": {}}, "moduleIndex": json.dumps(module_index)}
    contents = {
        "pyodide": (pyodide_directory / "pyodide.mjs").read_bytes(),
        "emscripten": (pyodide_directory / "pyodide.asm.mjs").read_bytes(),
        "wasm": (pyodide_directory / "pyodide.asm.wasm").read_bytes(),
        "boot": create_zip(boot_files, zipfile.ZIP_STORED),
        "settings": json.dumps(settings).encode(),
        **{name: create_zip(files, zipfile.ZIP_STORED) for name, files in archives.items()},
    }
    with ThreadPoolExecutor(2) as executor:
        compressed_contents = executor.map(_compress_xz, contents.values())
        yield from zip((f"python/{name}" for name in contents), compressed_contents, strict=True)
    for name, content in wheel_files.items():
        if "/licenses/" in name:
            yield f"licences/numpy/{name.split('/licenses/')[1]}", content


def _compile_modules(
    scratch_directory: Path, pyodide_directory: Path, wheel_files: dict[str, bytes], groups: str
) -> dict[str, bytes]:
    input_files = [*_iter_library_files(wheel_files), ("groups.json", groups.encode())]
    (scratch_directory / "input.zip").write_bytes(create_zip(input_files, zipfile.ZIP_STORED))
    arguments = map(str, (_COMPILER_PATHS[0], pyodide_directory, _COMPILER_PATHS[1]))
    permissions = ("--allow-read", "--allow-write", "--allow-env", "--allow-sys")
    result = run_tool(("deno", "run", "--no-config", *permissions, *arguments), scratch_directory)
    if result.returncode:
        raise ValueError(f"Deno could not run Pyodide.\n{result.stderr.strip()[-1500:]}")
    return read_zip(scratch_directory / "output.zip")


def _split_archives(
    compiled_files: dict[str, bytes],
) -> tuple[dict[str, list[tuple[str, bytes]]], dict[str, list[str]]]:
    """Return the files of each archive, and the modules of each archive apart from "boot"."""
    trace = json.loads(compiled_files.pop("trace.json"))
    archive_names = {module: name for name, modules in trace.items() for module in modules}
    archives: dict[str, list[tuple[str, bytes]]] = {name: [] for name in (*trace, "stdlib")}
    module_index: dict[str, list[str]] = {name: [] for name in archives}
    for path, content in sorted(compiled_files.items()):
        variant, _, filename = path.partition("/")
        if variant == "documented":
            archives["code"].append((filename, content))
            continue
        module = filename.partition(".")[0].removesuffix("/__init__").replace("/", ".")
        archive_name = archive_names.get(module, "code" if filename.startswith("numpy/") else "stdlib")
        module_index[archive_name].append(module)
        if archive_name != "code" or f"documented/{filename}" not in compiled_files:
            archives[archive_name].append((filename, content))
    del module_index["boot"]
    return archives, module_index


def _iter_library_files(wheel_files: dict[str, bytes]) -> Iterator[tuple[str, bytes]]:
    for name, content in wheel_files.items():
        if not _UNUSED_NUMPY_PACKAGES.intersection(name.split("/")):
            yield name, content
    for name in LIBRARIES:
        for file in distribution(name).files or ():
            if file.suffix == ".py":
                yield file.as_posix(), file.read_binary()
