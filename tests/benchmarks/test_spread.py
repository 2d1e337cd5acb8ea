import json

from benchmarks.spread import longest_tasks


def test_the_longest_task_is_a_share_of_all_the_jobs_of_its_stage(tmp_path):
    jobs = {0: "authorships", 1: "authorships", 2: "mcl"}
    events = [
        {
            "Event": "SparkListenerJobStart",
            "Stage IDs": [n],
            "Properties": {"spark.job.description": f"commfind: {name}"},
        }
        for n, name in jobs.items()
    ] + [
        {
            "Event": "SparkListenerTaskEnd",
            "Stage ID": n,
            "Task Info": {"Launch Time": 5, "Finish Time": 5 + 1000 * took},
        }
        for n, took in [(0, 1), (0, 2), (1, 5), (2, 90)]
    ]
    (tmp_path / "app-1").write_text("\n".join(map(json.dumps, events)))
    assert longest_tasks(tmp_path) == "authorships: the longest of 3 tasks takes 62.5% of 8 s"
