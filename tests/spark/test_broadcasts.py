import numpy as np

from commfind.spark import broadcasts


def test_arrays_reach_a_task_whole_although_they_travel_in_pieces(spark, monkeypatch):
    monkeypatch.setattr(broadcasts, "_PIECE_BYTES", 30)
    shared = broadcasts.Shared(spark.sparkContext, (np.arange(10), np.arange(0), np.arange(3) / 2))
    seen = spark.sparkContext.parallelize([0], 1).map(lambda _: [each.tolist() for each in shared.value]).first()
    assert seen == [list(range(10)), [], [0, 0.5, 1]]
