"""All settings: declared once, and checked before Spark starts."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from commfind.schema.table import GroupKind
from commfind.settings.graph import GraphSettings
from commfind.settings.groups import GrowthSettings
from commfind.settings.inputs import InputSettings
from commfind.settings.methods import GraclusSettings, LeidenSettings, MclSettings
from commfind.settings.optional import NullModelSettings, PageRankSettings, SliceSettings, StabilitySettings
from commfind.settings.organisations import OrganisationSettings
from commfind.settings.outputs import ReportSettings
from commfind.settings.people import AuthorSettings, TierSettings
from commfind.settings.section import IS_PATH, Section
from commfind.settings.selection import SelectionSettings
from commfind.settings.text import CoherenceSettings, TextSettings
from commfind.settings.topics import TopicSettings

METHOD_NAMES = ("mcl", "leiden", "graclus")


class Settings(Section):
    input: InputSettings = Field(default_factory=InputSettings)
    graph: GraphSettings = Field(default_factory=GraphSettings)
    mcl: MclSettings = Field(default_factory=MclSettings)
    leiden: LeidenSettings = Field(default_factory=LeidenSettings)
    graclus: GraclusSettings = Field(default_factory=GraclusSettings)
    imported: Annotated[dict[str, str], IS_PATH] = Field(
        default_factory=dict,
        description="Your own clusterings, as `NAME = FILE`: a table of id and cluster, or the output of `mcl`.",
    )
    selection: SelectionSettings = Field(default_factory=SelectionSettings)
    topics: TopicSettings = Field(default_factory=TopicSettings)
    growth: GrowthSettings = Field(default_factory=GrowthSettings)
    text: TextSettings = Field(default_factory=TextSettings)
    coherence: CoherenceSettings = Field(default_factory=CoherenceSettings)
    tiers: TierSettings = Field(default_factory=TierSettings)
    authors: AuthorSettings = Field(default_factory=AuthorSettings)
    organisations: OrganisationSettings = Field(default_factory=OrganisationSettings)
    pagerank: PageRankSettings = Field(default_factory=PageRankSettings)
    slices: SliceSettings = Field(default_factory=SliceSettings)
    null_model: NullModelSettings = Field(default_factory=NullModelSettings)
    stability: StabilitySettings = Field(default_factory=StabilitySettings)
    report: ReportSettings = Field(default_factory=ReportSettings)

    @model_validator(mode="after")
    def _check(self) -> Self:
        for name in self.imported:
            if name in (*METHOD_NAMES, *GroupKind, "none") or not name.isidentifier():
                raise ValueError(
                    f"imported.{name} needs another name: one word that names no method and no kind of group"
                )
        known = (*METHOD_NAMES, *self.imported)
        for role, choices in (("primary", known), ("secondary", (*known, "none"))):
            if (name := getattr(self.selection, role)) not in choices:
                raise ValueError(f"selection.{role} is {name!r}; choose one of {', '.join(choices)}")
        if self.stability.runs and self.selection.secondary != "leiden":
            raise ValueError("stability.runs reruns Leiden, so it needs selection.secondary = leiden")
        return self
