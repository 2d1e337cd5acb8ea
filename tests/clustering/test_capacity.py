import threading

from commfind.clustering.capacity import Capacity
from commfind.clustering.relay import relayed


def test_a_task_waits_until_its_forecast_fits_beside_the_running_ones():
    room, entered = Capacity(threads=1, memory=10, advice=""), {size: threading.Event() for size in (2, 3)}

    def task(size):
        with room.reserving(size):
            entered[size].set()

    with room.reserving(6):
        for size in entered:
            threading.Thread(target=task, args=(size,)).start()
        assert entered[2].wait(10)
        assert not entered[3].wait(0.2)
    assert entered[3].wait(10)


def test_every_line_of_a_task_reaches_the_driver():
    heard = []
    with relayed(heard.append, same_machine=True) as say:
        say("iteration 1")
        say("iteration 2")
    assert heard == ["iteration 1", "iteration 2"]
