from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError

from games.base.phrases import say
from games.base.refusals import Conflict, Malformed
from tournaments.accounts.models import User
from tournaments.accounts.selectors import users_named


def add_user(name: str, password: str | None = None, *, superuser: bool = False) -> User:
    """A new account. Without a password it can use tokens, but cannot sign in."""
    user = User(username=User.normalize_username(name), is_superuser=superuser)
    user.set_password(password)
    try:
        user.clean_fields()
        if password is not None:
            validate_password(password, user)
    except ValidationError as error:
        raise _bad_user(error) from error
    if users_named(user.username):
        raise Conflict("name_taken", say("There is already a user called %(name)s.", name=name))
    user.save()
    return user


def change_password(user: User, password: str) -> None:
    """Set a password, and lift any lock-out after too many wrong ones."""
    from axes.utils import reset

    try:
        validate_password(password, user)
    except ValidationError as error:
        raise _bad_user(error) from error
    user.set_password(password)
    user.save(update_fields=["password"])
    reset(username=user.username)


def _bad_user(error: ValidationError) -> Malformed:
    return Malformed("bad_user", say("%(reason)s", reason=" ".join(error.messages)))
