"""Finding a Java that Spark runs on. Set-up imports this too, so it uses the standard library alone."""

import glob
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from commfind.errors import CommfindError

VERSION = "25"


def java_home(environment: Path = Path(sys.prefix)) -> str:
    """The first Java 25 of JAVA_HOME, the PATH, the Python environment and the system's usual folders."""
    on_path = shutil.which("java")
    candidates = [
        *([Path(os.environ["JAVA_HOME"], "bin/java")] if os.environ.get("JAVA_HOME") else []),
        *([Path(on_path)] if on_path else []),
        environment / "java/bin/java",
        *map(Path, sorted(glob.glob("/usr/lib/jvm/*/bin/java") + glob.glob("/opt/homebrew/opt/openjdk*/bin/java"))),
    ]
    for java in filter(Path.is_file, candidates):
        told = subprocess.run([java, "-XshowSettings:properties", "-version"], capture_output=True, text=True).stderr
        properties = dict(re.findall(r"(java\.home|java\.specification\.version) = (.+)", told))
        if properties.get("java.specification.version") == VERSION:
            return str(properties["java.home"])
    raise CommfindError(f"commfind needs Java {VERSION}, which was not found. Install it with:\n  {_install_line()}")


def _install_line() -> str:
    lines = {
        "brew": f"brew install openjdk@{VERSION}",
        "apt-get": f"sudo apt-get install openjdk-{VERSION}-jre-headless",
        "dnf": f"sudo dnf install java-{VERSION}-openjdk-headless",
        "pacman": f"sudo pacman -S jre{VERSION}-openjdk-headless",
    }
    conda = f"conda install -c conda-forge openjdk={VERSION}"
    native = next((line for tool, line in lines.items() if shutil.which(tool)), None)
    return f"{native}\nor, where the system has no such package, with:\n  {conda}" if native else conda
