"""A rabbit that stands still. A test appends code that replaces one of its parts, and then a call of main()."""

import json
import sys

out = sys.stdout.buffer


def think(number, frames):
    return []


def encode(reply):
    return json.dumps(reply, ensure_ascii=False).encode()


def send(body):
    out.write(len(body).to_bytes(4, "big") + body)
    out.flush()


def answer(number, frames):
    send(encode(think(number, frames)))


def main():
    for number, line in enumerate(sys.stdin, 1):
        answer(number, json.loads(line)["data"] if number > 1 else [])
