import asyncio

from kiltis_service.live.passes import Passes


def test_callers_share_the_next_pass_whoever_leaves_and_whatever_became_of_the_last():
    async def crowd():
        passes, begun, running, done = Passes(), [], asyncio.Event(), asyncio.Event()

        async def work():
            begun.append(number := len(begun) + 1)
            running.set()
            await done.wait()
            if number == 1:
                raise LookupError
            return number

        first = asyncio.create_task(passes.next(work))
        await running.wait()
        leaving, *later = (asyncio.create_task(passes.next(work)) for _ in range(100))
        await asyncio.sleep(0.01)
        assert begun == [1]
        leaving.cancel()
        done.set()
        failure, *outcomes = await asyncio.gather(first, *later, return_exceptions=True)
        assert (type(failure), outcomes, begun) == (LookupError, [2] * 99, [1, 2])

    asyncio.run(crowd())
