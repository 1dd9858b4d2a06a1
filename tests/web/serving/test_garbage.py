import gc
import weakref

from ploughshare.web.serving import garbage


class Knot:
    def __init__(self):
        self.itself = self


def test_garbage_waits_for_the_end_of_a_request_and_is_then_collected():
    usual = gc.get_threshold()
    try:
        garbage.put_off()
        first = weakref.ref(Knot())
        for _ in range(10_000):
            Knot()
        assert first()
        garbage.collect_if_due()
        assert not first()
    finally:
        gc.set_threshold(*usual)
        gc.unfreeze()
