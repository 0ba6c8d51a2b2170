"""Tic Tac Boom on one button: what a tap, a hold, a long hold and a wait do in each phase.

A tap goes on to the next. A hold says yes, or opens the menu if nothing is on offer. A long hold
stops a fuse.

Invariants, which a property test holds:
- the button changes a phase only along a transition listed in TRANSITIONS;
- where the loser taps, no wait gives or moves a card;
- a press that began in an earlier phase can only become a long hold;
- a press that outlasts the burning fuse does nothing.
"""

from collections.abc import Callable, Mapping
from random import Random
from typing import NamedTuple

from bombctl.core import cues, timing
from bombctl.core.checks import MAX_SEATS, MIN_SEATS
from bombctl.core.cues import dark, glow, say
from bombctl.core.gestures import REPORT_STUCK, ButtonMoved, Gesture, Press, Trigger
from bombctl.core.menu import MenuMoved
from bombctl.games.boom import actions, menu, text
from bombctl.games.boom.actions import carry_on
from bombctl.games.boom.rules import scoring
from bombctl.games.boom.state import (
    Counted,
    Decision,
    Entered,
    FuseResumed,
    Passed,
    Phase,
    Reminded,
    RestNeeded,
    Shown,
    State,
    TooSoon,
    VoidedByHold,
)
from bombctl.languages import tr

READY, FUSE, BANG, WHO = Phase.READY, Phase.FUSE, Phase.BANG, Phase.WHO
OVER, ROLLCALL, MENU, PAUSED = Phase.OVER, Phase.ROLLCALL, Phase.MENU, Phase.PAUSED
TAP, HOLD, LONG_HOLD, WAIT = Trigger.TAP, Trigger.HOLD, Trigger.LONG_HOLD, Trigger.WAIT

# What the light and the buzzer do in each phase when no cue is playing.
BACKDROPS = {
    READY: cues.WAITING,
    FUSE: cues.TICKING,
    PAUSED: glow(0.3) + dark(0.4) + glow(0.3) + dark(2),
    BANG: glow(0.1) + dark(0.3),
    WHO: glow(1.6) + dark(0.12) + glow(0.3) + dark(0.12),
    OVER: cues.WON,
    ROLLCALL: dark(1.9) + glow(0.05),
    MENU: cues.IN_MENU,
}
ANNOUNCING = dark(1)


class Transition(NamedTuple):
    act: Callable[[State, Random], Decision]
    leads_to: Mapping[Phase, str]  # each other phase that can follow, and when it does


def on_gesture(state: State, gesture: Gesture, rng: Random) -> Decision:
    if gesture is Gesture.PRESS:
        return _press(state)
    at_menu = state.phase is MENU and state.menu == MenuMoved()
    choosing = state.asking or state.phase in (MENU, ROLLCALL)
    events, trigger = state.button.read(gesture, at_menu, choosing)
    if trigger and state.telling:
        return [*events, *(carry_on if trigger is TAP else _open_menu)(state, rng)]
    if trigger and (state.phase, trigger) in TRANSITIONS:
        return [*events, *TRANSITIONS[state.phase, trigger].act(state, rng)]
    return [*events]


def on_deadline(state: State, rng: Random) -> Decision:
    if state.button.down and not (state.phase is FUSE or state.resuming):
        return [*REPORT_STUCK]
    if state.asked_for == "owner":
        return [Shown(None)]
    if state.rest_from is not None:
        return [RestNeeded(False)]
    if state.telling:
        return carry_on(state, rng)
    return TRANSITIONS[state.phase, WAIT].act(state, rng)


def _press(state: State) -> Decision:
    if state.too_soon:
        return [Entered(BANG), ButtonMoved(Press.STALE), cues.SILENCE]
    if state.phase is FUSE and state.counts_passes:
        return [ButtonMoved(Press.STALE), Passed()]
    in_bang = state.phase is BANG and not state.telling
    if in_bang or state.phase is FUSE or state.resuming or state.rest_from is not None:
        return [ButtonMoved(Press.STALE)]
    return [ButtonMoved(Press.LIVE), cues.ECHO]


def _open_menu(state: State, rng: Random) -> Decision:
    return [Entered(MENU), *menu.main(state).open()]


def _hold_when_ready(state: State, rng: Random) -> Decision:
    return _open_menu(state, rng) if state.score.table else actions.call_roll(state, rng)


def _stop_fuse(state: State, rng: Random) -> Decision:
    if state.just_lit:
        return actions.put_out(state, rng)
    counted_as_a_pass = state.counts_passes and state.button.moved_at >= state.since
    return [Passed(-1 if counted_as_a_pass else 0), *actions.pause(state, rng)]


def _burn_on(state: State, rng: Random) -> Decision:
    return [FuseResumed()]


def settle_bang(state: State, rng: Random) -> Decision:
    if state.counts_passes:
        return actions.end_round(state, state.holder)
    if not state.keeps_score and state.hints:
        return actions.end_round(state, None)
    return [*carry_on(state, rng), TooSoon(state.answered_early)]


def _menu_after_bang(state: State, rng: Random) -> Decision:
    ended = [] if state.keeps_score else scoring.end_round(state.score, None)
    return [*ended, *_open_menu(state, rng)]


def _pick_next(state: State, rng: Random) -> Decision:
    return [Counted(1 if state.nobody_picked else state.count + 1)]


def _take_pick(state: State, rng: Random) -> Decision:
    if not state.count:
        return _open_menu(state, rng)
    if state.nobody_picked:
        return [*actions.go_back(state, rng), VoidedByHold(state.score.bang_s or 0)]
    if state.count in state.score.playing:
        return actions.end_round(state, state.count)
    return [cues.ERROR, Reminded(1)]


def _remind(state: State, rng: Random) -> Decision:
    """Ask again, or tell the pick. In the end the pick lapses."""
    if state.too_soon:
        return [TooSoon(False)]
    if not state.count:
        return [Reminded(state.reminders + 1), cues.QUESTION]
    if state.reminders == len(timing.TELL_PICK_S):
        return carry_on(state, rng)
    return [Reminded(state.reminders + 1), cues.number(0 if state.nobody_picked else state.count)]


def _tell_winners(state: State, rng: Random) -> Decision:
    return [cues.numbers(*state.score.winners), say(text.victory(state))]


def _add_seat(state: State, rng: Random) -> Decision:
    if state.count < MAX_SEATS:
        return [Counted(state.count + 1)]
    return [cues.ERROR, say(tr("The table is full."))]


def _close_roll(state: State, rng: Random) -> Decision:
    if state.count < MIN_SEATS:
        return _open_menu(state, rng)
    return actions.seat_table(state, rng, (None,) * state.count)


def _next_item(state: State, rng: Random) -> Decision:
    return [*menu.current(state).tap(state.menu.number)]


def _do_item(state: State, rng: Random) -> Decision:
    return menu.current(state).hold(state.menu.number, state, rng)


_TO_THE_MENU = Transition(_open_menu, {MENU: ""})
_BACK_TO_THE_GAME = Transition(menu.close, {READY: "", WHO: "", PAUSED: "", OVER: ""})

TRANSITIONS: Mapping[tuple[Phase, Trigger], Transition] = {
    (READY, TAP): Transition(actions.light, {FUSE: ""}),
    (READY, HOLD): Transition(_hold_when_ready, {MENU: "", ROLLCALL: "nobody seated"}),
    (FUSE, LONG_HOLD): Transition(_stop_fuse, {READY: "begun in the first 3 s", PAUSED: ""}),
    (FUSE, WAIT): Transition(actions.explode, {BANG: ""}),
    (PAUSED, TAP): Transition(actions.resume, {}),
    (PAUSED, HOLD): _TO_THE_MENU,
    (PAUSED, WAIT): Transition(_burn_on, {FUSE: "count-in after a tap"}),
    (BANG, LONG_HOLD): Transition(_menu_after_bang, {MENU: ""}),
    (BANG, WAIT): Transition(
        settle_bang, {WHO: "", READY: "timer or passes", OVER: "last round, by passes"}
    ),
    (WHO, TAP): Transition(_pick_next, {BANG: "too soon, after an early answer"}),
    (WHO, HOLD): Transition(_take_pick, {READY: "yes", OVER: "last round", MENU: "no pick"}),
    (WHO, WAIT): Transition(_remind, {}),
    (OVER, TAP): Transition(_tell_winners, {}),
    (OVER, HOLD): _TO_THE_MENU,
    (ROLLCALL, TAP): Transition(_add_seat, {}),
    (ROLLCALL, HOLD): Transition(_close_roll, {READY: "new game", MENU: "under 2 seats"}),
    (ROLLCALL, WAIT): _BACK_TO_THE_GAME,
    (MENU, TAP): Transition(_next_item, {}),
    (MENU, HOLD): Transition(
        _do_item, {READY: "", WHO: "", PAUSED: "", ROLLCALL: "item 3", OVER: ""}
    ),
    (MENU, WAIT): _BACK_TO_THE_GAME,
    # A press that has been a hold on the way, or that began in an earlier phase.
    **{(phase, LONG_HOLD): _TO_THE_MENU for phase in (READY, PAUSED, WHO, OVER, ROLLCALL)},
    (MENU, LONG_HOLD): Transition(_open_menu, {}),
}
