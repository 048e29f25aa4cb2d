"""Clients that ask what the pages' scripts ask, when they would, and draw nothing."""

import asyncio
import json
import re
import time
from html import unescape
from random import Random
from typing import Self
from urllib.parse import urljoin, urlsplit

import httpx

from tests.support.stack import Stack

PASSWORD = "six-and-five"


def data(name: str, page: str) -> str:
    found = re.search(f'data-{name}="([^"]*)"', page)
    return unescape(found[1]) if found else ""


def forms(page: str, prefix: str) -> list[dict[str, str]]:
    """The hidden fields and buttons of the forms whose ids begin so."""
    found = re.findall(f'<form[^>]* id="{prefix}.*?</form>', page, re.DOTALL)
    return [dict(re.findall(r'name="(\w+)" value="([^"]*)"', form)) for form in found]


class Browser(httpx.AsyncClient):
    def __init__(self, url: str, seed: int = 0) -> None:
        self.rng = Random(seed)
        super().__init__(
            base_url=url, timeout=300, follow_redirects=True, trust_env=False, verify=False
        )  # plain HTTP: spare loading certificates

    async def submit(self, path: str, fields: dict, headers: dict[str, str]) -> httpx.Response:
        fields = fields | {"csrfmiddlewaretoken": self.cookies["csrftoken"]}
        return (await self.post(path, data=fields, headers=headers)).raise_for_status()


class Phone(Browser):
    """As web/live.js and web/pad.js. `shown` is the page, or the card that was pushed since."""

    async def join(self, link: str) -> Self:
        (await self.post(urlsplit(link).path)).raise_for_status()
        return self

    async def open(self, path: str) -> None:
        self.path, self.is_behind, self.heard = path, asyncio.Event(), {"revision": 0}
        self.show((await self.get(path)).raise_for_status().text)
        self.scripts = asyncio.gather(self.listen(), self.refetch(), self.poll())

    def close(self) -> None:
        assert not self.scripts.done(), self.scripts.exception()
        self.scripts.cancel()
        self.scripts.add_done_callback(lambda ended: ended.exception())

    def show(self, page: str) -> None:
        self.page = self.shown = page
        self.revision = int(data("revision", page))
        self.hear(self.heard)

    async def listen(self) -> None:
        async with self.stream("GET", urljoin("/api/v1/", data("stream", self.page))) as answer:
            async for line in answer.raise_for_status().aiter_lines():
                if line.startswith("data: "):
                    self.hear(json.loads(line.removeprefix("data: ")))

    def hear(self, event: dict) -> None:
        self.heard = event
        if event["revision"] <= self.revision:
            return
        if event.get("card"):
            self.shown, self.revision = event["card"], event["revision"]
        else:
            self.is_behind.set()

    async def refetch(self) -> None:
        pace, rested_at = int(data("pace", self.page)), 0.0
        while await self.is_behind.wait():
            await asyncio.sleep(max(rested_at - time.monotonic(), 0) + self.rng.random() * pace / 2)
            self.is_behind.clear()
            began = time.monotonic()
            await self.read()
            waited = time.monotonic() - began
            rested_at = time.monotonic() + max(pace * 0.75, min(10 * waited, 30))

    async def read(self) -> None:
        answer = await self.get(self.path, headers={"Boneyard-Refetch": "all"})
        self.show(answer.raise_for_status().text)

    async def poll(self) -> None:
        """A real hall's pages were opened at all sorts of times."""
        seconds = float(data("poll", self.page) or "inf")
        await asyncio.sleep(seconds * self.rng.random())
        while True:
            self.is_behind.set()
            await asyncio.sleep(seconds)

    async def add_hand(self) -> None:
        for form in forms(self.shown, "hand-"):
            answer = await self.submit(self.path, form | {"side0": 15}, {"Boneyard-Refetch": "all"})
            self.show(answer.text)


class Desk(Browser):
    """The organiser's laptop, as boneyard-admin/sheet.js."""

    @classmethod
    async def of(cls, stack: Stack) -> Self:
        stack.run("user", "password", "organiser", input=PASSWORD)
        desk = cls(stack.url)
        await desk.get("/admin/login/")
        await desk.submit("/admin/login/", {"username": "organiser", "password": PASSWORD}, {})
        return desk

    async def open(self, tournament_id: str) -> None:
        self.path = f"/admin/tournaments/{tournament_id}/"
        self.answer = (await self.get(self.path)).raise_for_status()
        self.rows = [row for row in forms(self.answer.text, "table-") if "do" in row]

    async def enter_result(self) -> None:
        headers = {"X-In-Place": "true", "Boneyard-Shown": data("shown", self.answer.text)}
        fields = self.rows.pop() | {"score": [100, self.rng.randrange(1, 100)]}
        self.answer = await self.submit(self.path, fields, headers)
        assert "data-refused" not in self.answer.text, self.answer.text
