from games.base.phrases import say
from games.base.refusals import NotFound
from tournaments.accounts.models import User


def get_user(name: str) -> User:
    user = User.objects.filter(username__iexact=name).first()
    if user is None:
        raise NotFound("not_found", say("There is no user called %(name)s.", name=name))
    return user
