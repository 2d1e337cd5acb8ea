"""Files that ship with commfind but live beside the package in a checkout."""

from pathlib import Path


def resource(name: str) -> Path:
    """`conf` or `jobs`: inside the package when it was installed from a wheel."""
    package = Path(__file__).parent
    return package / name if (package / name).exists() else package.parent / name
