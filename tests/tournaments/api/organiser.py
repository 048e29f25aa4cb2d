"""An organiser's requests, each of which must succeed, with the worker following them up."""

from tests.support.work import settle


class Organiser:
    def __init__(self, actor):
        self.actor = actor

    def read(self, path, **query):
        answer = self.actor.get(path, **query)
        assert answer.status_code == 200, answer.content
        return answer.json()

    def rows(self, path, **query):
        return self.read(path, **query)["results"]

    def send(self, path, status=201, **body):
        answer = self.actor.post(path, body)
        assert answer.status_code == status, answer.content
        settle()
        return answer.json() if answer.content else None
