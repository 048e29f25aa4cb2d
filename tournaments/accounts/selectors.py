from games.base.phrases import say
from games.base.refusals import NotFound
from tournaments.accounts.models import User


def users_named(name: str) -> list[str]:
    """The sign-in names that equal this one, whatever their case. An exact one wins.

    They are compared here, because SQLite knows the case of ASCII letters only.
    """
    name = User.normalize_username(name)
    names = User.objects.values_list("username", flat=True)
    exact = list(names.filter(username=name))
    return exact or [each for each in names if each.casefold() == name.casefold()]


def get_user(name: str) -> User:
    names = users_named(name)
    if len(names) != 1:
        raise NotFound("not_found", say("There is no user called %(name)s.", name=name))
    return User.objects.get(username=names[0])
