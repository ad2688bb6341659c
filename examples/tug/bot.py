"""Pulls while it has breath, then rests."""

import json
import sys

command = "pull"
for line in sys.stdin:
    message = json.loads(line)
    if message["commandType"] == "refreshData":
        command = {0: "rest", 40: "pull"}.get(message["data"][-1]["breath"], command)
    reply = json.dumps([{"commandType": command}]).encode()
    sys.stdout.buffer.write(len(reply).to_bytes(4, "big") + reply)
    sys.stdout.buffer.flush()
