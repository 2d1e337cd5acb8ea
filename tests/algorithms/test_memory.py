from dataclasses import replace

import pytest

from commfind.algorithms.memory import GraphShape, forecast_bytes, require_memory, shape_of
from commfind.errors import CommfindError
from commfind.settings.methods import LeidenSettings, MclSettings
from tests.algorithms.graphs import citation_like, cluster, graph

LARGE = GraphShape(nodes=2_000_000, edges=7_000_000, sum_squared_degrees=10**9, leaves=1_000_000)


def mcl_bytes(shape=LARGE, **settings):
    return forecast_bytes("mcl", MclSettings(**settings), shape)


def test_low_inflation_shuffling_and_not_skipping_need_more():
    assert mcl_bytes(inflation=3) < mcl_bytes(inflation=2) == mcl_bytes() < mcl_bytes(inflation=1.4)
    assert mcl_bytes() < min(mcl_bytes(replace(LARGE, shuffled=True)), mcl_bytes(skip=0))


def test_a_hub_counts_with_a_capped_degree():
    star = graph([(0, leaf) for leaf in range(1, 5001)])
    assert shape_of(star) == GraphShape(5001, 5000, sum_squared_degrees=1000**2 + 5000, leaves=5000)


def test_the_refusal_gives_the_figure_and_a_setting_that_fits():
    needed, available = mcl_bytes(inflation=1.4), mcl_bytes(inflation=2)
    require_memory("mcl", MclSettings(inflation=1.4), LARGE, needed)
    with pytest.raises(CommfindError, match=rf"1\.4 needs about {needed / 1e9:.1f} GB.* set mcl\.inflation to 2\.0"):
        require_memory("mcl", MclSettings(inflation=1.4), LARGE, available)


def test_no_setting_is_named_where_none_would_do():
    with pytest.raises(CommfindError, match="or a smaller graph"):
        require_memory("leiden", LeidenSettings(engine="leidenalg"), LARGE, 10**9)


def test_the_automatic_inflation_stops_at_a_step_that_cannot_fit():
    adjacency = citation_like(1500, seed=4)
    context = {"size_range": (50, 350), "available_bytes": mcl_bytes(shape_of(adjacency))}
    with pytest.raises(CommfindError, match=r"inflation 1\.7 needs"):
        cluster("mcl", adjacency, context)
