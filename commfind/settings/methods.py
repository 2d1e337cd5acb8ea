"""Settings of the clustering methods."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from commfind.settings.section import Before, Section

Inflation = Annotated[float, Field(ge=1.1, le=30)]
Seed = Annotated[int, Field(ge=0)]


class MclSettings(Section):
    """Markov clustering. The pruning defaults are those of the `mcl` program."""

    inflation: Inflation | Literal["auto"] = Field(
        "auto", description="Higher gives smaller clusters. `auto` picks one of `auto_inflations`."
    )
    auto_inflations: tuple[Inflation, ...] = Field(
        (2.0, 1.7, 1.5, 1.4, 1.3),
        min_length=1,
        description="What `auto` tries in turn, while the share of articles in clusters of the size range rises.",
    )
    auto_share: float = Field(1 / 3, ge=0, le=1, description="The share at which `auto` looks no further.")
    split: Annotated[bool, Before(False)] = Field(
        True,
        description="Cluster again inside each cluster that is larger than `selection.max_size`. With a fixed "
        "inflation, `commfind cluster` does so only if this is set explicitly.",
    )
    cutoff: float = Field(1e-4, gt=0, lt=1, description="Pruning drops the entries of a column below this.")
    select: int = Field(1100, ge=1, description="Pruning keeps at most this many of the largest entries.")
    recover: int = Field(1400, ge=1, description="It keeps this many where it would leave less than `recover_mass`.")
    recover_mass: float = Field(0.9, ge=0, le=1, description="The share of a column's flow that pruning should leave.")
    chaos: float = Field(1e-4, gt=0, description="MCL stops once the chaos of every column is below this.")
    skip: float = Field(
        2e-5,
        ge=0,
        le=1e-3,
        description="Skip products below this share of a column's largest (fewer under inflation 2); 0 skips none.",
    )

    def skip_at(self, inflation: float) -> float:
        """A lower inflation leaves more weight with small entries, so fewer of them may be skipped."""
        return self.skip * min(inflation - 1, 1) ** 2

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.select > self.recover:
            raise ValueError(f"select ({self.select}) is above recover ({self.recover}); lower it")
        return self


class LeidenSettings(Section):
    """Leiden, by default with the Constant Potts Model."""

    resolution: Annotated[float, Field(gt=0)] | Literal["match"] = Field(
        "match", description="Higher gives smaller clusters. `match` seeks the cluster sizes of the other clustering."
    )
    seed: Seed = Field(2020, description="Seed of the random choices.")
    iterations: int = Field(10, ge=1, description="The most iterations.")
    tolerance: Annotated[float, Before(0.003)] = Field(
        0.005,
        ge=0,
        lt=1,
        description="Stop once an iteration gains under this share of the quality (less on a small graph, "
        "where iterations cost little); 0 runs them all.",
    )
    randomness: float = Field(0.01, gt=0, description="Randomness of the refinement step; `leidenalg` has none.")
    starts: int = Field(1, ge=1, description="Independent starts, of which the best is kept.")
    engine: Annotated[Literal["native", "igraph", "leidenalg"], Before("igraph")] = Field(
        "native",
        description="`native` is the fastest, and uses every core. `leidenalg` is much slower, but has `max_size` and "
        "`quality`.",
    )
    max_size: int | None = Field(None, ge=1, description="For `leidenalg`: the largest cluster allowed.")
    quality: Literal["cpm", "modularity", "rber", "significance", "surprise"] = Field(
        "cpm", description="For `leidenalg`: the quality function. `significance` and `surprise` have no resolution."
    )

    @property
    def has_resolution(self) -> bool:
        return self.quality not in ("significance", "surprise")

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.engine != "leidenalg" and (self.max_size is not None or self.quality != "cpm"):
            raise ValueError("max_size and quality belong to another engine; set leiden.engine to leidenalg")
        return self


class GraclusSettings(Section):
    """Multilevel weighted kernel k-means."""

    clusters: Annotated[int, Field(ge=1)] | Literal["match"] = Field(
        "match", description="The number of clusters. `match` takes that of the other clustering."
    )
    sweeps: int = Field(10, ge=1, description="The most refinement sweeps on each level.")
    seed: Seed = Field(2020, description="Seed of the random choices.")
