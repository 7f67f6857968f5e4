#!/usr/bin/env python3
"""Stands in for ssh: connects sshfs to a local, read-only sftp-server, and delays each packet.

RELAY_DELAY is the delay in milliseconds each way. One byte is appended to RELAY_LOG for each request.
"""

import os
import subprocess
import sys
import time
from queue import SimpleQueue
from threading import Thread
from typing import IO

SERVER = "/usr/lib/openssh/sftp-server"

# Each packet, after the time at which it is due.
Line = SimpleQueue[tuple[float, bytes]]


def take(source: IO[bytes], line: Line, delay: float, log: IO[bytes] | None) -> None:
    while len(header := source.read(4)) == 4:
        body = source.read(int.from_bytes(header, "big"))
        if log:
            log.write(body[:1])
        line.put((time.monotonic() + delay, header + body))
    # The other threads wait for packets that will never come.
    os._exit(0)


def give(line: Line, sink: IO[bytes]) -> None:
    while True:
        due, packet = line.get()
        time.sleep(max(0, due - time.monotonic()))
        sink.write(packet)
        sink.flush()


def main() -> None:
    delay = float(os.environ["RELAY_DELAY"]) / 1000
    server = subprocess.Popen([SERVER, "-R"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    assert server.stdin and server.stdout
    requests: Line = SimpleQueue()
    answers: Line = SimpleQueue()
    Thread(target=give, args=(requests, server.stdin)).start()
    Thread(target=take, args=(server.stdout, answers, delay, None)).start()
    Thread(target=give, args=(answers, sys.stdout.buffer)).start()
    with open(os.environ["RELAY_LOG"], "ab", buffering=0) as log:
        take(sys.stdin.buffer, requests, delay, log)


if __name__ == "__main__":
    main()
