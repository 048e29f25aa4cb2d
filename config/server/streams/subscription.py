"""This process's one subscription to `games.messaging.feed`."""

import asyncio
import logging
from collections.abc import Callable

from django.conf import settings
from redis import RedisError
from redis.asyncio import Redis

from games.messaging import feed

log = logging.getLogger(__name__)


async def follow_feed(hear: Callable[[str], None]) -> None:
    if not settings.REDIS_URL:
        loop = asyncio.get_running_loop()
        feed.listeners.append(lambda message: loop.call_soon_threadsafe(hear, message))
        return
    while True:
        try:
            await _follow_redis(settings.REDIS_URL, hear)
        except (RedisError, OSError) as error:
            log.warning("Streams poll until Redis is back. %s", error)
            await asyncio.sleep(2)


async def _follow_redis(url: str, hear: Callable[[str], None]) -> None:
    client = Redis.from_url(url, socket_connect_timeout=2, health_check_interval=10)
    async with client, client.pubsub(ignore_subscribe_messages=True) as subscription:
        await subscription.subscribe(feed.CHANNEL)
        while True:
            if message := await subscription.get_message(timeout=5):
                hear(message["data"].decode(errors="replace"))
