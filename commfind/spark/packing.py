"""An archive of commfind and its installed libraries, for executors that have only Python."""

import gzip
import io
import sys
import tarfile
from importlib.metadata import Distribution, distribution
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from commfind.resources import resource

_LAUNCHER = f"""#!/bin/sh
PYTHONPATH="$(cd "$(dirname "$0")/../lib" && pwd)${{PYTHONPATH:+:$PYTHONPATH}}"
export PYTHONPATH
exec python{sys.version_info.major}.{sys.version_info.minor} -s "$@"
"""


def packed_environment() -> bytes:
    files = {f"commfind/{name}": resource(name) for name in ("conf", "jobs")} | {"commfind": Path(__file__).parents[1]}
    for library in _needed("commfind", {}).values():
        installed = (file for file in library.files or [] if ".." not in file.parts and file.suffix != ".pth")
        files |= {str(file): Path(str(file.locate())) for file in installed if file.parts[0] != "commfind"}
    archive = io.BytesIO()
    with (
        gzip.open(archive, "wb", compresslevel=1) as packed,
        tarfile.open(fileobj=packed, mode="w|", dereference=True) as tar,
    ):
        launcher = tarfile.TarInfo("bin/python")
        launcher.size, launcher.mode = len(_LAUNCHER), 0o755
        tar.addfile(launcher, io.BytesIO(_LAUNCHER.encode()))
        for name, path in files.items():
            if path.exists():
                tar.add(path, f"lib/{name}")
    return archive.getvalue()


def _needed(name: str, found: dict[str, Distribution]) -> dict[str, Distribution]:
    """The library and all that it requires, but for PySpark, which each executor has from its own Spark."""
    if (name := canonicalize_name(name)) not in found and name != "pyspark":
        found[name] = distribution(name)
        for requirement in map(Requirement, found[name].requires or []):
            if requirement.marker is None or requirement.marker.evaluate({"extra": ""}):
                _needed(requirement.name, found)
    return found
