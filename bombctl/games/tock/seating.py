"""Who sits where: the lobby, leaving and joining, and a seat that moves to another phone."""

from random import Random

from bombctl.core import checks, cues, names
from bombctl.core.commands import (
    Access,
    Malformed,
    Refusal,
    Request,
    forbidden,
    optional,
    required,
)
from bombctl.core.cues import say
from bombctl.core.game import LogLine
from bombctl.games.tock import text
from bombctl.games.tock.bots.choice import BOTS
from bombctl.games.tock.codec import FOLDS
from bombctl.games.tock.rules.board import MAX_PLAYERS, MIN_PLAYERS
from bombctl.games.tock.rules.table import Arranged, Moved, Options, Person, Seat, TockTable
from bombctl.games.tock.state import Claimed, ClaimRefused, Decision, State, Typing
from bombctl.languages import later, tr

BEGUN = Refusal(later("the game has begun: start a new one first"))
_OVER = Refusal(later("the game is over: start a new one first"))


def arrange(state: State, request: Request, rng: Random) -> Decision | Refusal:
    table, old = state.table, state.table.options
    size = optional(request, "seats", checks.whole(MIN_PLAYERS, MAX_PLAYERS)) or len(table.seats)
    options = Options(
        optional(request, "bots", checks.one_of(*BOTS)) or old.bots,
        optional(request, "fold", checks.one_of(*FOLDS)) or old.fold,
        optional(request, "fuse", checks.fuse) if "fuse" in request.args else old.fuse,
    )
    if table.match:
        return BEGUN
    seats = [*table.seats, *[Seat()] * size][:size]
    for moved in (seat for seat in table.seats[size:] if seat.person):
        if Seat() not in seats:
            return Refusal(tr("more than {count} people are seated: free a seat first", count=size))
        seats[seats.index(Seat())] = moved
    return [Arranged(options, tuple(seats))]


def sit(state: State, request: Request, rng: Random) -> Decision | Refusal:
    table = state.table
    wanted, name = _seat(table, request), optional(request, "name", checks.name)
    viewer = _viewer(request)
    own, seats = table.seat_of(viewer), list(table.seats)
    if table.match and not table.underway:
        return _OVER
    if table.match and own is not None:
        if own != wanted:
            return _bound_to(own)
        return [*still_here(state, own), _changed(table, own, Seat(seats[own].person))]
    if own != wanted and (not seats[wanted].is_bot or seats[wanted].heir):
        return Refusal(tr("seat {seat} is taken", seat=wanted + 1))
    (player,), news = names.enrol(state.names, [name], state.new_id)
    if own is not None:
        seats[own] = Seat()
    if (promised := table.promised_to(viewer)) is not None:
        seats[promised] = seats[promised]._replace(heir=None)
    others = [each for n, seat in enumerate(seats) if n != wanted for each in _people(seat)]
    if player and any(each.player == player for each in others):
        return Refusal(
            tr("{name} is already seated: add an initial, perhaps", name=checks.shown(name))
        )
    person = Person(viewer, player)
    seats[wanted] = seats[wanted]._replace(heir=person) if table.match else Seat(person)
    return [*news, Typing(viewer, None), Arranged(table.options, tuple(seats))]


def _bound_to(seat: int) -> Refusal:
    return Refusal(tr("you have seat {seat} until this game is over", seat=seat + 1))


def _people(seat: Seat) -> list[Person]:
    return [each for each in (seat.person, seat.heir) if each]


def stand(state: State, request: Request, rng: Random) -> Decision | Refusal:
    """Anyone may ask this for any seat, since whoever has left has taken their phone.

    At a locked table, a guest cannot free somebody else's seat.
    """
    table = state.table
    seat = _seat(table, request)
    holder = table.seats[seat].heir or table.seats[seat].person
    if holder and holder.viewer != request.viewer and (refusal := forbidden(request, Access.GUEST)):
        return refusal
    person = table.seats[seat].person if table.match else None
    if table.match and not table.underway:
        return _OVER
    return [_changed(table, seat, Seat(person, away=person is not None))]


def typing(state: State, request: Request, rng: Random) -> Decision:
    """Lets the lobby warn whoever deals. It may cross with the deal, so it is never refused."""
    seat = optional(request, "seat", checks.whole(1, MAX_PLAYERS))
    return [Typing(_viewer(request), None if seat is None or state.table.match else seat - 1)]


def claim(state: State, request: Request, rng: Random) -> Decision | Refusal:
    """A phone that lost its token asks for its seat, with the hand.

    Nothing can prove whose phone it is. So the whole table is told, and has time to refuse.
    """
    table, viewer = state.table, _viewer(request)
    seat = _seat(table, request)
    if not table.underway:
        return (
            _OVER if table.match else Refusal(tr("no game has begun: free the seat, and sit down"))
        )
    if (own := table.seat_of(viewer)) is not None:
        return _bound_to(own)
    if table.seats[seat].person is None:
        return Refusal(tr("seat {seat} is a bot's: sit down there instead", seat=seat + 1))
    if state.claim:
        return Refusal(tr("seat {seat} is being claimed: wait a moment", seat=state.claim.seat + 1))
    words = text.claimed(state, seat)
    return [Claimed(viewer, seat), cues.ERROR + cues.numbers(seat + 1), say(words)]


def refuse_claim(state: State, request: Request, rng: Random) -> Decision | Refusal:
    return [ClaimRefused()] if state.claim else Refusal(tr("no seat is being claimed"))


def still_here(state: State, seat: int) -> Decision:
    """The seat's own phone has acted, so it is not lost, and a claim to the seat is refused."""
    return [ClaimRefused()] if state.claim and state.claim.seat == seat else []


def on_deadline(state: State, due: float | None) -> Decision:
    """Grant a claim, or give up on a silent typist. Empty if neither is what is due."""
    if state.claim and state.claim.granted_at == due:
        seat = state.claim.seat
        line = LogLine(f"tock game {state.table.id}: seat {seat + 1} moved to another phone")
        return [Moved(seat, state.claim.viewer), line, cues.READY, say(text.moved(state, seat))]
    return [Typing(each.viewer, None) for each in state.typists if each.until == due]


def _viewer(request: Request) -> str:
    if not request.viewer:
        raise Malformed(f"{request.type} needs a token of your own, in the X-Seat header")
    return request.viewer


def _seat(table: TockTable, request: Request) -> int:
    return required(request, "seat", checks.whole(1, len(table.seats))) - 1


def _changed(table: TockTable, index: int, seat: Seat) -> Arranged:
    return Arranged(table.options, (*table.seats[:index], seat, *table.seats[index + 1 :]))
