"""Unpacks the runtime's archives, each when one of its modules is first imported. Shipped as `svd_lab_loader`."""

import io
import json
import lzma
import sys
import zipfile
from collections.abc import Callable
from contextlib import suppress
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from typing import Any

_LIBRARY_DIRECTORY = Path("/libraries")


class ArchiveFinder:
    """A meta path finder. `download` takes an archive's name, and returns a JavaScript ArrayBuffer."""

    def __init__(self, module_index: str, download: Callable[[str], Any]) -> None:
        self._archive_names = {module: name for name, modules in json.loads(module_index).items() for module in modules}
        self._download = download
        self._unpacked_names: set[str] = set()

    def register_finder(self) -> None:
        sys.path.append(str(_LIBRARY_DIRECTORY))
        sys.meta_path.insert(sys.meta_path.index(PathFinder), self)

    def unpack_archive(self, name: str, buffer: Any) -> None:
        """Unpack an archive that the worker has already decompressed into the ArrayBuffer `buffer`."""
        self._extract_files(name, buffer.to_bytes())

    def _extract_files(self, name: str, zip_content: bytes) -> None:
        """Existing files are kept, so that bytecode with docstrings takes precedence if it is unpacked first."""
        with zipfile.ZipFile(io.BytesIO(zip_content)) as archive:
            for directory in {filename.rpartition("/")[0] for filename in archive.namelist()}:
                (_LIBRARY_DIRECTORY / directory).mkdir(parents=True, exist_ok=True)
            for filename in archive.namelist():
                with suppress(FileExistsError), (_LIBRARY_DIRECTORY / filename).open("xb") as file:
                    file.write(archive.read(filename))
        self._unpacked_names.add(name)
        # Not importlib.invalidate_caches, which imports importlib.metadata and its many dependencies.
        for directory in [each for each in sys.path_importer_cache if each.startswith(str(_LIBRARY_DIRECTORY))]:
            del sys.path_importer_cache[directory]

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        archive_name = self._archive_names.get(name)
        if archive_name is None:
            return None
        if archive_name not in self._unpacked_names:
            self._extract_files(archive_name, lzma.decompress(self._download(archive_name).to_bytes()))
        # Not `path`: the parent package may be in the boot archive, which is a zip file.
        return PathFinder.find_spec(name, [str(_LIBRARY_DIRECTORY.joinpath(*name.split(".")[:-1]))])
