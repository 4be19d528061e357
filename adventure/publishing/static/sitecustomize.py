"""Run as the page's Python starts. Importing from a zip compiles each module twice, and this makes it once."""

import zipimport

_compile, _compiled = zipimport._compile_source, {}  # type: ignore[attr-defined,var-annotated]


def _compile_once(path: str, source: bytes) -> object:
    if path not in _compiled:
        _compiled[path] = _compile(path, source)
    return _compiled[path]


zipimport._compile_source = _compile_once  # type: ignore[attr-defined]
