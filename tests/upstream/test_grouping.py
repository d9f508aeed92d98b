"""Many jobs' work in one visit."""

import asyncio

from reactq.upstream.grouping import Grouped


def test_a_fault_reaches_its_own_group_and_holds_up_no_later_one():
    groups = []

    async def invert(numbers):
        groups.append(numbers)
        return [1 / number for number in numbers]

    async def work():
        grouped = Grouped(invert, lambda _: 1)
        failed = await asyncio.gather(grouped.submit(0), grouped.submit(1), return_exceptions=True)
        assert [type(each) for each in failed] == [ZeroDivisionError] * 2
        grouped.submit(5).cancel()
        assert await asyncio.gather(grouped.submit(2), grouped.submit(4)) == [0.5, 0.25]

    asyncio.run(asyncio.wait_for(work(), 60))
    assert groups == [[0, 1], [5, 2, 4]]
