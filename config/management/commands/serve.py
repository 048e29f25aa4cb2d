from io import StringIO
from typing import Annotated

import segno
from django.conf import settings
from django_typer.management import TyperCommand
from typer import Option

from config.celery import require_redis
from config.server import serving, site_address, supervisor
from tournaments.clubs.services.invitations import invite_first_organiser

Host = Annotated[str, Option(help="The address to listen on.")]
Port = Annotated[int, Option(min=0, max=65535, help="The port to listen on; 0 takes a free one.")]

WHITE_ON_BLACK, PLAIN = "\x1b[97;40m", "\x1b[0m"


class Command(TyperCommand):
    help = "Serve the site. Without REDIS_URL, also run the worker and the sweeper."

    def handle(
        self,
        host: Host = "127.0.0.1",
        port: Port = 8000,
        lan: Annotated[bool, Option("--lan", help="Serve the phones on this network.")] = False,
        workers: Annotated[
            int, Option(min=1, max=64, help="Server processes. More than one needs REDIS_URL.")
        ] = 1,
    ) -> None:
        if workers > 1:
            require_redis()
        with serving.listening("0.0.0.0" if lan else host, port) as listener:
            if lan:
                self.stdout.write(_qr_code(settings.SITE_URL, coloured=self.stdout.isatty()))
            self.stdout.write(f"Boneyard is at {settings.SITE_URL}/")
            if lan and (others := site_address.other_urls(*listener.getsockname()[:2])):
                self.stdout.write(f"If phones cannot reach it, try {', '.join(others)}")
            if link := invite_first_organiser():
                self.stdout.write(f"Open this link, once, to become the first organiser:\n{link}")
            self.stdout.flush()
            if workers > 1:
                supervisor.serve_in_processes(listener, workers)
            else:
                serving.serve(listener)


def _qr_code(address: str, *, coloured: bool) -> str:
    """Its light squares are drawn as blocks of text, which a light terminal would show dark."""
    picture = StringIO()
    segno.make(address, micro=False).terminal(picture, compact=True)
    lines = picture.getvalue().splitlines()
    return "\n".join(f"{WHITE_ON_BLACK}{line}{PLAIN}" if coloured else line for line in lines)
