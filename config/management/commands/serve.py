from typing import Annotated

import segno
from django.conf import settings
from django_typer.management import TyperCommand
from typer import Option

from config.server import serving
from tournaments.clubs.services.invitations import invite_first_organiser

Host = Annotated[str, Option(help="The address to listen on.")]
Port = Annotated[int, Option(min=0, max=65535, help="The port to listen on; 0 takes a free one.")]


class Command(TyperCommand):
    help = "Serve the site. Without REDIS_URL, also run the worker and the sweeper."

    def handle(
        self,
        host: Host = "127.0.0.1",
        port: Port = 8000,
        lan: Annotated[bool, Option("--lan", help="Serve the phones on this network.")] = False,
    ) -> None:
        with serving.listening("0.0.0.0" if lan else host, port) as listener:
            if lan:
                segno.make(settings.SITE_URL, micro=False).terminal(compact=True)
            self.stdout.write(f"Boneyard is at {settings.SITE_URL}/")
            if link := invite_first_organiser():
                self.stdout.write(f"Open this link, once, to become the first organiser:\n{link}")
            self.stdout.flush()
            serving.serve(listener)
