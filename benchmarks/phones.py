"""500 phones in a hall on the embedded server, while an organiser runs a Swiss with real tiles."""

import asyncio
import re
import resource
import time
from collections.abc import Awaitable, Callable
from random import Random
from statistics import mean, median
from uuid import uuid4

from benchmarks.browsers import Desk, Phone
from benchmarks.rig import cpu_clock, embedded
from tests.support.programs import eventually
from tests.support.stack import Stack

PHONES, LARGE_FIELD = 500, 10_000
ROUNDS_PLAYED = 2
RESULTS, SECONDS_A_RESULT = 20, 2
ON_STANDINGS = 50
SECONDS_A_HAND = 1  # in the whole hall: about four minutes at each table


class Event:
    def __init__(self, stack: Stack, size: int) -> None:
        self.api = stack.organiser
        club, _ = self.api.new_club()
        stages = [{"format": "swiss", "rounds": 7}]
        settings = {"rules": {"preset": "block"}, "stages": stages, "play": "table"}
        self.id = self.api.create("tournaments/", club=club, name="Open", **settings)["id"]
        self.path = f"tournaments/{self.id}/"
        names = stack.home / "names.csv"
        names.write_text("Name\n" + "\n".join(f"Player {uuid4().hex[:8]}" for _ in range(size)))
        stack.run("tournament", "import", self.id, names)
        self.api.create(f"{self.path}start/")

    def listed(self, what: str) -> list[dict]:
        return self.api.read(f"{self.path}{what}limit={PHONES}")["results"]

    def draft_version(self) -> int:
        return eventually(lambda: self.api.read(f"{self.path}draft/"), ignoring=AssertionError)[
            "version"
        ]

    def publish(self, version: int) -> None:
        self.api.create(f"{self.path}draft/publish/", version=version)

    def open_tables(self) -> list[dict]:
        return self.listed("pairings/?status=ready&")

    def play_round(self) -> None:
        rng = Random(0)
        for table in self.open_tables():
            self.api.create(f"pairings/{table['id']}/results/", scores=[100, rng.randrange(100)])


class Hall:
    def __init__(self, stack: Stack) -> None:
        self.stack, self.cpu = stack, cpu_clock(stack.server.popen.pid)
        self.event = Event(stack, PHONES)
        players = [entry["players"][0]["id"] for entry in self.event.listed("entries/?")]
        self.links = [stack.organiser.create(f"players/{each}/token/")["link"] for each in players]
        for _ in range(ROUNDS_PLAYED):
            self.event.publish(self.event.draft_version())
            self.event.play_round()

    async def measure(self) -> None:
        self.phones = [
            await Phone(self.stack.url, n).join(link) for n, link in enumerate(self.links)
        ]
        self.desk = await Desk.of(self.stack)
        await self.round_reaches_everyone()
        await self.own_page()
        await self.organisers_wait()
        await self.standings_page()
        await self.organisers_page(PHONES, self.event)
        # Made only now, since its history is worked out in the process that is being measured.
        large = await asyncio.to_thread(Event, self.stack, LARGE_FIELD)
        large.publish(large.draft_version())
        await self.organisers_page(LARGE_FIELD, large)

    async def cpu_of(self, request: Callable[[], Awaitable[object]]) -> float:
        before = self.cpu()
        await request()
        return self.cpu() - before

    async def open_pages(self, on_standings: int = 0) -> None:
        for number, phone in enumerate(self.phones):
            await phone.open(f"/{self.event.path}standings/" if number < on_standings else "/me/")
        await asyncio.sleep(5)

    async def put_away(self) -> None:
        for phone in self.phones:
            phone.close()
        await asyncio.sleep(3)

    async def round_reaches_everyone(self) -> None:
        version = self.event.draft_version()
        await self.open_pages()
        before, start = self.cpu(), time.perf_counter()
        await asyncio.to_thread(self.event.publish, version)
        async with asyncio.timeout(300):
            for phone in self.phones:
                while not re.search(r"Table \d+", phone.shown):
                    await asyncio.sleep(0.02)
        print(
            f"A round reaches {PHONES} phones for {self.cpu() - before:.1f} s of CPU, publishing "
            f"included; the last sees its table after {time.perf_counter() - start:.1f} s"
        )
        await self.put_away()

    async def own_page(self) -> None:
        pages, checks = [], []
        for phone in self.phones:
            await phone.get("/healthz")  # this one connects
            checks.append(await self.cpu_of(lambda phone=phone: phone.get("/healthz")))
            pages.append(await self.cpu_of(lambda phone=phone: phone.get("/me/")))
        page, check = median(pages), median(checks)
        print(
            f"A player's own page: {page * 1000:.1f} ms of CPU, {page / check:.1f} times "
            f"/healthz's {check * 1000:.1f} ms (target 6)"
        )

    async def organisers_wait(self) -> None:
        """The empty hall comes before and after, so that a drift in the machine shows."""
        await self.desk.open(self.event.id)
        empty = await self.enter_results()
        await self.open_pages(ON_STANDINGS)
        scoring = asyncio.create_task(self.score_hands())
        full = await self.enter_results() + await self.enter_results()
        scoring.cancel()
        await self.put_away()
        empty += await self.enter_results()
        print(
            f"The organiser's wait for a result: {median(full) * 1000:.0f} ms, and "
            f"{max(full) * 1000:.0f} ms at worst; {median(full) / median(empty):.2f} times the "
            f"{median(empty) * 1000:.0f} ms of an empty hall (target 1.5)"
        )

    async def enter_results(self) -> list[float]:
        waits, rng = [], Random(0)
        for _ in range(RESULTS):
            await asyncio.sleep(rng.uniform(0.5, 1.5) * SECONDS_A_RESULT)
            start = time.perf_counter()
            await self.desk.enter_result()
            waits.append(time.perf_counter() - start)
        return waits

    async def score_hands(self) -> None:
        rng = Random(0)
        for phone in self.phones[ON_STANDINGS:]:
            await phone.add_hand()
            await asyncio.sleep(rng.expovariate(1 / SECONDS_A_HAND))

    async def standings_page(self) -> None:
        answer = await self.phones[0].get(f"/{self.event.path}standings/")
        print(f"A standings page: {answer.num_bytes_downloaded / 1000:.1f} kB (target under 15)")

    async def organisers_page(self, size: int, event: Event) -> None:
        await self.desk.open(event.id)
        cpu = mean([await self.cpu_of(self.desk.enter_result) for _ in range(RESULTS)])
        print(
            f"A result and the organiser's page after it, with {size:,} entries: "
            f"{cpu * 1000:.0f} ms of CPU, and {len(self.desk.answer.content) / 1000:.0f} kB "
            f"({self.desk.answer.num_bytes_downloaded / 1000:.0f} kB on the wire)"
        )


def main() -> None:
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 8 * PHONES), most))
    with embedded() as stack:
        asyncio.run(Hall(stack).measure())


if __name__ == "__main__":
    main()
