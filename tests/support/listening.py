"""What a table hears and sees on a mock pin."""

from itertools import accumulate

from bombctl.core import cues, timing
from bombctl.core.commands import Refusal
from bombctl.testing import Refused


def pulses(pin, idle=False):
    """(start, length) of each finished pulse since the pin's states were cleared."""
    times = list(accumulate(state.timestamp for state in pin.states))
    return [
        (round(start, 3), round(end - start, 3))
        for state, start, end in zip(pin.states[1:], times[1:], times[2:], strict=False)
        if state.state != idle
    ]


def lengths(pin, idle=False):
    return [length for _, length in pulses(pin, idle)]


def rhythm(cue):
    """The lengths that an active buzzer gives a cue."""
    heard, sounding = [], False
    for step in cue.steps:
        if step.hz and sounding:
            heard[-1] += step.length_s
        elif step.hz:
            heard.append(step.length_s)
        sounding = bool(step.hz)
    return [round(length, 3) for length in heard]


def heard(table, action, wait_s=6):
    """The beeps that follow an action, without the echoes and rising tones of its presses."""
    table.buzzer.clear_states()
    action()
    table.wait(wait_s)
    rising_s = round(cues.RISING.length_s, 3)
    return [each for each in lengths(table.buzzer) if timing.ECHO_S < each != rising_s]


def choose(table, item):
    table.hold()
    assert table.phase == "menu"
    table.tap(times=item)
    table.hold()


def reach_who(table):
    table.tap()
    table.wait_for_bang()
    table.wait(timing.AFTER_BANG_S)
    assert table.phase == "who"


def answer(table, seat):
    """Tap to the seat, hold, and wait until the announcement is over."""
    table.tap(times=seat)
    table.hold()
    table.wait_until(lambda: table.phase != "who", 20)


def rematch(table):
    table.hold()
    table.hold()


def game_view(table):
    """The view without `records`, which changes with whatever is stored."""
    return {**table.view, "records": None}


def losers(game):
    return [each["loser"] for each in game["rounds"]]


def refusal_of(sender, kind, /, **arguments):
    """Send a command from a table or a phone. Gives its refusal, if there is one."""
    try:
        sender.command(kind, **arguments)
    except Refused as refused:
        return Refusal(str(refused), refused.malformed)
    return None


READY = rhythm(cues.READY)


def long_hold(table):
    table.press(timing.LONG_HOLD_S + 0.1)
