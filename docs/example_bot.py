"""A complete Boneyard bot. Run it as: TOKEN=... python3 example_bot.py http://127.0.0.1:8000"""

import json
import os
import sys
import time
from http.client import HTTPException
from urllib.error import HTTPError
from urllib.request import Request, urlopen


def choose(view):
    """The strategy: lay the heaviest tile. Drawing or passing is offered only when forced."""
    return max(view["you"]["legal_moves"], key=pips)


def pips(move):
    return sum(int(half) for half in move.get("tile", "0-0").split("-"))


def call(path, body=None):
    headers = {"Authorization": f"Bearer {os.environ['TOKEN']}", "Content-Type": "application/json"}
    request = Request(f"{sys.argv[1].rstrip('/')}/api/v1/{path}", body, headers)
    return urlopen(request, timeout=40)  # a stream sends something every 15 seconds


def take_turn(match):
    view = json.load(call(f"matches/{match}/"))
    if view["you"] and view["you"]["legal_moves"]:
        move = choose(view) | {"seq": view["seq"]}
        call(f"matches/{match}/moves/", json.dumps(move).encode()).close()
        print(match, move, flush=True)


while True:
    try:
        for line in call("me/stream/"):
            if line.startswith(b"data:") and (event := json.loads(line[5:]))["type"] == "your_turn":
                take_turn(event["match"])
    except (OSError, HTTPException) as error:
        if isinstance(error, HTTPError) and error.code in (400, 401, 403, 422):
            sys.exit(error.read().decode())  # a bad token or an illegal move: retrying cannot help
        print("Connecting again after:", error, file=sys.stderr)
    time.sleep(1)  # on connecting, the stream repeats every turn that still waits
