"""A sentence as Slack and Discord take it, in which no name can be a mention or markup."""

import re

MOST_CHARACTERS = 900  # Discord takes 2,000, and escaping may double it
# Both make mentions of @name and of <…>, so these give way to characters that look like them.
LOOK_ALIKES = str.maketrans("@<>", "＠‹›")
DISCORD_MARKUP = re.compile(r"[\\*_~`|\[\]#]")


def chat_message(sentence: str, link: str) -> dict[str, object]:
    """Slack reads `text` and Discord `content`. Each ignores the other's fields."""
    plain = sentence[:MOST_CHARACTERS].translate(LOOK_ALIKES)
    return {
        "text": f"{plain.replace('&', '&amp;')}\n{link}",
        "mrkdwn": False,
        "content": DISCORD_MARKUP.sub(r"\\\g<0>", plain) + f"\n{link}",
        "allowed_mentions": {"parse": []},
    }
