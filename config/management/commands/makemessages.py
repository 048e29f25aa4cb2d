from django.core.management.commands import makemessages


class Command(makemessages.Command):
    """Also collects the sentences that are marked with `say` or `Plural`."""

    xgettext_options = [
        *makemessages.Command.xgettext_options,
        "--keyword=say",
        "--keyword=Plural:1,2",
    ]
