"""How evenly the stages that are not clusterings spread over executors, from Spark's event log."""

import json
from collections import defaultdict
from pathlib import Path

from commfind.files import MARKER

STAGES = {"related articles": "related_articles", "authorships": "authorships"}
"""The stages to watch, each with a table that it saves."""


def forget_stages(run: Path) -> None:
    """Remove their receipts, so that running again repeats these stages alone."""
    for receipt in (run / MARKER / "stages").glob("*.json"):
        if json.loads(receipt.read_text())["parts"].keys() & STAGES.values():
            receipt.unlink()


def logging_options(folder: Path) -> list[str]:
    settings = {"enabled": "true", "dir": folder.resolve().as_uri(), "compress": "false", "rolling.enabled": "false"}
    return [word for key, value in settings.items() for word in ("--conf", f"spark.eventLog.{key}={value}")]


def longest_tasks(folder: Path) -> str:
    """For each watched stage, its longest task as a share of all its tasks' time."""
    names, seconds = dict[int, str](), defaultdict[str, list[float]](list)
    for event in map(json.loads, max(folder.glob("[!.]*")).read_text().splitlines()):
        if event["Event"] == "SparkListenerJobStart":
            name = event["Properties"].get("spark.job.description", "").removeprefix("commfind: ")
            names |= dict.fromkeys(event["Stage IDs"], name)
        elif event["Event"] == "SparkListenerTaskEnd":
            task = event["Task Info"]
            seconds[names[event["Stage ID"]]].append((task["Finish Time"] - task["Launch Time"]) / 1000)
    return "; ".join(
        f"{name}: the longest of {len(times)} tasks takes {max(times) / sum(times):.1%} of {sum(times):.0f} s"
        for name, times in seconds.items()
        if name in STAGES
    )
