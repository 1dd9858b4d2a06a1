"""Imports modules straight from the site's packs, since Pyodide's files are slow to make and find.

In the browser this is `sitecustomize`, and serves the standard library too. So it imports only
what is built into Python, which `pathlib` is not.
"""
# ruff: noqa: PTH103, PTH120, PTH123

import marshal
import os
import sys
from _frozen_importlib import ModuleSpec
from _frozen_importlib_external import SourceFileLoader, spec_from_file_location

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType

ROOT = "/app"
"""Where a pack's modules seem to lie, and where its other files are put."""


class _Loader(SourceFileLoader):
    def __init__(self, name: str, path: str, content: bytes | str) -> None:
        super().__init__(name, path)
        self._content = content

    def get_code(self, fullname: str) -> "CodeType":
        if isinstance(self._content, str):
            return compile(self._content, self.path, "exec", dont_inherit=True)
        code: CodeType = marshal.loads(self._content)
        return code


class Packs:
    def __init__(self) -> None:
        self._modules: dict[str, tuple[str, bytes | str]] = {}
        self._elsewhere: dict[str, str] = {}

    def open(self, pack: str) -> None:
        """It holds modules, as bytecode or source; other files; and where other modules are."""
        with open(f"/{pack}", "rb") as file:
            whole = __import__("_zstd").ZstdDecompressor().decompress(file.read())
        modules, files, elsewhere = marshal.loads(whole)
        self._modules |= modules
        self._elsewhere |= elsewhere
        for folder in {os.path.dirname(path) for path in files}:
            os.makedirs(folder, exist_ok=True)
        for path, content in files.items():
            with open(path, "wb", buffering=0) as file:
                file.write(content)

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if name in self._elsewhere and name not in self._modules:
            # `runtime.js` makes this module, and the call waits for the download.
            if not __import__("_site_host").bring(self._elsewhere[name]):
                raise ModuleNotFoundError(f"{name} could not be downloaded", name=name)
            self.open(self._elsewhere[name])
        if name not in self._modules:
            return None
        path, content = self._modules[name]
        loader = None if path.endswith(".so") else _Loader(name, path, content)
        return spec_from_file_location(name, path, loader=loader)


if __name__ == "sitecustomize":
    (packs := Packs()).open("game.pack")
    # After what is built in, and before the search of the path.
    sys.meta_path.insert(2, packs)
