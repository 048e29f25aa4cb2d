from django.conf import settings
from django.urls import reverse
from django_typer.management import TyperCommand

from config.management.commands.serve import Host, Port
from config.operations.demo import NAME, stage_demo
from config.server import serving

WELCOME = """
Boneyard's demo is running. Ctrl-C stops it.

  Play against bots   {demo.for_browser.access.link}?go
  See a knockout      {site}{watch}
  See a season        {site}/clubs/{user}/
  See your rating     {site}/players/{demo.for_browser.player.id}/
  Follow a league     {site}{league}
  Organise            {site}/admin/  (user {user}, password {demo.password})
  Read about the API  {site}/api/v1/docs/

For the README's curl lines, paste this into another terminal:

  export TOKEN={demo.for_program.access.token}
  export MATCH={site}/api/v1/matches/{demo.for_program.match.id}
"""


class Command(TyperCommand):
    help = "Serve a sample club, with a past, a knockout of bots and a seat for you."

    def handle(self, host: Host = "127.0.0.1", port: Port = 8000) -> None:
        with serving.listening(host, port) as listener:
            demo = stage_demo()
            watch = reverse("tournament", args=[demo.tournament.id])
            league = reverse("tournament_standings", args=[demo.league.id])
            links = {"site": settings.SITE_URL, "watch": watch, "league": league}
            self.stdout.write(WELCOME.format(demo=demo, user=NAME, **links))
            self.stdout.flush()
            serving.serve(listener)
