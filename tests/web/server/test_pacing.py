"""The line that keeps the processor free for commands."""

import asyncio

from web.server.pacing import Pacer


async def lined_up(pacer, count):
    """The work of those who have begun, in order, each to be ended by the test."""
    begun = []

    async def begin():
        await pacer.wait_in_line()
        begun.append(asyncio.Future())
        pacer.began(begun[-1])

    waiting = [asyncio.create_task(begin()) for _each in range(count)]
    await settle()
    return begun, waiting


async def settle():
    for _turn in range(10):
        await asyncio.sleep(0)


def test_one_begins_at_a_time_after_the_commands_that_were_running(monkeypatch):
    monkeypatch.setattr("web.server.pacing.PATIENCE_S", 60)

    async def play():
        pacer, earlier, later = Pacer(), asyncio.Future(), asyncio.Future()
        pacer.began(earlier)
        begun, _waiting = await lined_up(pacer, 3)
        pacer.began(later)
        counts = [len(begun)]
        for ended in (lambda: earlier, lambda: begun[0], lambda: later, lambda: begun[1]):
            ended().set_result(None)
            await settle()
            counts.append(len(begun))
        return counts

    assert asyncio.run(play()) == [0, 1, 1, 2, 3]


def test_slow_work_is_waited_for_only_once(monkeypatch):
    async def play():
        pacer = Pacer()
        pacer.began(asyncio.Future())
        monkeypatch.setattr("web.server.pacing.PATIENCE_S", 0)
        await pacer.wait_in_line()
        monkeypatch.setattr("web.server.pacing.PATIENCE_S", 60)
        begun, _waiting = await lined_up(pacer, 1)
        return len(begun)

    assert asyncio.run(play()) == 1
