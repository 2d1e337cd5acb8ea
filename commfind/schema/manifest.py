"""What run.json holds."""

from enum import StrEnum
from typing import Any, NotRequired, TypedDict

FORMAT_VERSION = 2
MANIFEST = "run.json"


class Purpose(StrEnum):
    """Why a clustering was made."""

    WHOLE = "whole graph"
    SLICE = "year slice"
    NULL_MODEL = "null model"
    RERUN = "rerun"


class Folder(TypedDict):
    """One complete folder of a table."""

    files: dict[str, int]
    """The size of each file, by its name."""
    rows: int
    digest: str
    """A checksum of its rows, in any order."""
    kind: NotRequired[str]
    """The kind of group that its rows describe."""


class FunnelStep(TypedDict):
    step: str
    clusters: int | None
    articles: int
    share: float


class Manifest(TypedDict):
    format_version: int
    commfind: str
    finished: str
    libraries: dict[str, str]
    synthetic: bool
    settings: dict[str, Any]
    inputs: list[dict[str, Any]]
    notes: list[str]
    counts: dict[str, int]
    dropped: dict[str, int]
    reading: dict[str, Any]
    readings: NotRequired[list[dict[str, Any]]]
    """How each kind of input was read: its format, its columns and its counts."""
    clusterings: dict[str, dict[str, Any]]
    """By the name of each clustering: its `method`, its `purpose`, a `digest`, and what the method chose and did."""
    thresholds: dict[str, float | None]
    funnel: list[FunnelStep]
    slice_protocol: NotRequired[dict[str, int]]
    earlier_numbers: NotRequired[dict[str, int]]
    """For each kind of group, the highest number in the runs that this one follows."""
    timings: dict[str, float]
    tables: dict[str, list[str]]
    """The folders of each table."""
    folders: dict[str, Folder]
    outputs: list[str]
