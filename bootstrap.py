#!/usr/bin/env python3
"""Set commfind up in .venv, then run the demo or the tests. It needs only Python 3.15 or later.

python3 bootstrap.py demo [options of `commfind demo`]
python3 bootstrap.py test [options of pytest]
python3 bootstrap.py setup [--dev]
"""

import hashlib
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / "bin" / "python"


def install(dev: bool) -> None:
    """Install the libraries, unless this very pyproject.toml has been installed already."""
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamp = ENVIRONMENT / ("installed-dev" if dev else "installed")
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print("Installing commfind into .venv; the first time takes a few minutes.", flush=True)
    venv.create(ENVIRONMENT, with_pip=True, symlinks=True)
    subprocess.run([PYTHON, "-m", "pip", "install", "-q", "-e", ".[dev]" if dev else "."], cwd=ROOT, check=True)
    subprocess.run([PYTHON, "-m", "compileall", "-q", ROOT / "commfind"], check=True)
    provide_java()
    print("Compiling; this takes about a minute.", flush=True)
    subprocess.run([PYTHON, "-m", "commfind.precompile"], check=True)
    stamp.write_text(wanted)


def provide_java() -> None:
    """Where Java is missing, take conda-forge's if a conda client is present, and else say how to install it."""
    from commfind.errors import CommfindError
    from commfind.spark.java import java_home

    try:
        java_home(ENVIRONMENT)
    except CommfindError as missing:
        client = next(filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))), None)
        if client is None:
            sys.exit(str(missing))
        print("Installing Java 25 from conda-forge into .venv/java.", flush=True)
        source = ["--override-channels", "-c", "conda-forge", "openjdk=25"]
        subprocess.run([client, "create", "-q", "-y", "-p", ENVIRONMENT / "java", *source], check=True)


def main(task: str = "", *arguments: str) -> None:
    if task not in ("demo", "test", "setup") or sys.version_info < (3, 15):
        sys.exit(__doc__)
    try:
        install(dev=task == "test" or "--dev" in arguments)
    except subprocess.CalledProcessError:
        sys.exit("Set-up failed at the step above. Run this again once it is mended.")
    if task == "demo":
        os.execv(PYTHON, [PYTHON, "-m", "commfind", "demo", *arguments])
    if task == "test":
        os.chdir(ROOT)
        os.execv(PYTHON, [PYTHON, "-m", "pytest", *arguments])


if __name__ == "__main__":
    main(*sys.argv[1:])
