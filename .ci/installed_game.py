"""Play 13 rounds on an installed bombctl through mock pin 17 alone, and check its log.

Run it with the Python of the environment under test, outside the checkout.
"""

import argparse
import json
import queue
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from typing import Any

SEATS = 4
LOSERS = [2, 4, 1, 1, 3, 2, 4, 4, 1, 2, 2, 4, 1]
PATIENCE_S = 300

# The daemon as a user's own script would start it. Each line on stdin is a run of presses, given
# by their lengths in game seconds. A finger, below, makes them.
DAEMON = """
import collections, runpy, sys, threading, time
from gpiozero import Device
from gpiozero.pins.mock import MockFactory

Device.pin_factory = MockFactory()
button = Device.pin_factory.pin(17)
{finger}
threading.Thread(target=finger, daemon=True).start()
runpy.run_module("bombctl", run_name="__main__")
"""

REAL_TIME_FINGER = """
speed = float(sys.argv[sys.argv.index("--speed") + 1])

def finger():
    for line in open(0):
        for length_s in line.split():
            button.drive_low()
            time.sleep(float(length_s) / speed)
            button.drive_high()
            time.sleep(0.1 / speed)
"""

# Each time that the loop has slept, the clock moves one step and the button takes its next level.
# So a machine that stalls cannot turn a tap into a hold, or let the time for the next tap run out.
STEPPED_FINGER = """
from bombctl.runtime.clock import RealClock
from bombctl.runtime.inbox import Inbox

STEP_S = 0.05
now, moves, sleep_until = 0.0, collections.deque(), Inbox.sleep_until

def step(inbox, deadline):
    global now
    sleep_until(inbox, now + STEP_S)
    now += STEP_S
    if moves:
        moves.popleft()()

RealClock.now, Inbox.sleep_until = lambda clock: now, step

def finger():
    for line in open(0):
        planned = []
        for length_s in line.split():
            planned += [button.drive_low] * round(float(length_s) / STEP_S)
            planned += [button.drive_high] * 2
        moves.extend(planned)
"""


class Prop:
    def __init__(self, state_dir: str, finger: str, speed: int) -> None:
        flags = ["--json", "--listen", "off", "--fuse", "1-2", "--speed", str(speed)]
        daemon = DAEMON.format(finger=finger)
        command = [sys.executable, "-c", daemon, "run", "--state-dir", state_dir, *flags]
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True)
        self._views: queue.Queue[dict[str, Any] | None] = queue.Queue()
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self) -> None:
        for line in self.process.stdout or ():
            self._views.put(json.loads(line))
        self._views.put(None)

    def press(self, *lengths_s: float) -> None:
        print(*lengths_s, file=self.process.stdin, flush=True)

    def until(self, phase: str, saved: bool = False) -> None:
        give_up = time.monotonic() + PATIENCE_S
        with suppress(queue.Empty):
            while view := self._views.get(timeout=max(0, give_up - time.monotonic())):
                if view["phase"] == phase and (view["saved"] or not saved):
                    return
        sys.exit(f"The prop never came to the phase {phase}.")


def play(prop: Prop) -> None:
    tap, hold = 0.1, 2.0
    prop.until("ready")
    prop.press(hold, *[tap] * SEATS, hold)
    prop.until("rollcall")
    for loser in LOSERS:
        prop.until("ready")
        prop.press(tap)
        prop.until("who")
        prop.press(*[tap] * loser, hold)
    prop.until("over", saved=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--stepped", action="store_true", help="step the clock, for an emulator")
    finger, speed = (STEPPED_FINGER, 10) if parser.parse_args().stepped else (REAL_TIME_FINGER, 2)
    with tempfile.TemporaryDirectory() as state_dir:
        prop = Prop(state_dir, finger, speed)
        try:
            play(prop)
        finally:
            prop.process.terminate()
        status = prop.process.wait(PATIENCE_S)
        log = [sys.executable, "-m", "bombctl", "log", "--format", "json", "--state-dir", state_dir]
        [game] = json.loads(subprocess.check_output(log))
    logged = [each["cards"] for each in game["rounds"]]
    wanted = [[LOSERS[: n + 1].count(seat + 1) for seat in range(SEATS)] for n in range(13)]
    if (status, logged, game["winners"]) != (0, wanted, [3]):
        sys.exit(f"status {status}; the log has {logged}, where the script has {wanted}")
    print("The log's counts equal the script's after each of 13 rounds.")


if __name__ == "__main__":
    main()
