"""Finding a Java that Spark runs on. Set-up imports this too, so it uses the standard library alone."""

import glob
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from commfind.errors import CommfindError

VERSIONS = ("17", "21")


def java_home(environment: Path = Path(sys.prefix)) -> str:
    """The first Java 17 or 21 of JAVA_HOME, the PATH, the Python environment and the system's usual folders."""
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
        if properties.get("java.specification.version") in VERSIONS:
            return str(properties["java.home"])
    raise CommfindError(f"Spark needs Java 17 or 21, and neither was found. Install it with:\n  {_install_line()}")


def _install_line() -> str:
    lines = {
        "brew": "brew install openjdk@21",
        "apt-get": "sudo apt-get install default-jre-headless",
        "dnf": "sudo dnf install java-21-openjdk-headless",
        "pacman": "sudo pacman -S jre21-openjdk-headless",
    }
    return next((line for tool, line in lines.items() if shutil.which(tool)), "conda install -c conda-forge openjdk=21")
