"""What Celery's own processes do beside their tasks. Celery finds this module by its name."""

from celery.apps.worker import Worker
from celery.signals import beat_init, celeryd_after_setup, worker_ready, worker_shutdown
from celery.worker.consumer import Consumer

from config.operations.milestones import announce
from config.operations.status import BEAT
from config.server import background
from games.messaging.queue import PAIRING


@beat_init.connect
def start_beat(**_: object) -> None:
    announce("beat")
    background.PartHeartbeat([BEAT]).start()
    background.RedisWatch().start()


@celeryd_after_setup.connect
def announce_worker(instance: Worker, **_: object) -> None:
    announce(f"a worker for {' and '.join(instance.app.amqp.queues.consume_from)}")


@worker_ready.connect
def start_worker_threads(sender: Consumer, **_: object) -> None:
    """Start the worker's threads. They must not be running while its pool forks."""
    heartbeat = background.WorkerHeartbeat(list(sender.app.amqp.queues.consume_from))
    heartbeat.start()
    worker_shutdown.connect(heartbeat.sign_off, weak=False)
    if PAIRING in heartbeat.queues:
        background.start_couriers()
    background.RedisWatch().start()
