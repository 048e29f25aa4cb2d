from django.core.management.commands import makemessages


class Command(makemessages.Command):
    """Also collects the sentences that are marked with `games.base.phrases.say`."""

    xgettext_options = [*makemessages.Command.xgettext_options, "--keyword=say"]
