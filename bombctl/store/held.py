"""What the daemon holds in memory: the recent games, all labels, and all that is unsaved."""

import time
from collections.abc import Mapping

from bombctl.core import records
from bombctl.core.records import Entry, Name, Past, Preference, Record, Row
from bombctl.games.registry import GAMES, is_play
from bombctl.store.database import Game, GameKey, Head, Labels, current_of
from bombctl.store.dates import Today
from bombctl.store.loss import OWN_NOTES
from bombctl.store.reading import Stored


class Held:
    def __init__(self, journal: Stored | None = None) -> None:
        self.games: dict[GameKey, Game | None] = {}  # None until an erasure is saved
        self.labels: Labels = {"names": {}, "notes": {}}
        self.head = journal.head if journal else Head("")  # as it was found
        self._last_ids: dict[str, int] = {}
        if journal:
            self.labels = {"names": journal.names(), "notes": journal.notes()}
            for kind in {*journal.head.games, *GAMES}:
                self.games |= journal.recent(kind)
                self._last_ids[kind] = journal.last_number(kind)
        self.unsaved_games: set[GameKey] = set()
        self.unsaved_tables: set[str] = set()  # of labels
        self.untried = False  # whether anything is new since the last try at saving
        self._last_seq = self.head.last_seq
        self._stored_ids: dict[str, str] = {}  # of players who were enrolled a second time

    def past(self) -> Past:
        rows = sorted(row for game in self.games.values() if game for row in game.rows)
        notes = {k: v for k, v in self.labels["notes"].items() if not k.startswith(OWN_NOTES)}
        return Past(rows, dict(self.labels["names"]), notes, self._last_ids)

    def current_id(self, kind: str) -> int | None:
        return current_of(game for key, game in self.games.items() if game and key[0] == kind)

    def add(self, record: Record, today: Today) -> None:
        match record:
            case Entry():
                self._add_row(time.time_ns() // 1_000_000, record, today)
            case records.GameErased(kind, number):
                self.put((kind, number), None)
            case Name(player, name):
                self._label("names", self._stored_ids.get(player, player), name)
            case records.NameErased(player):
                self._label("names", self._stored_ids.get(player, player), None)
            case Preference(key, value):
                self._label("notes", key, None if records.is_erasure(record) else value)

    def add_all_of(self, other: "Held", shifts: Mapping[str, int]) -> None:
        """Add what was played before this journal turned up, with its games' numbers shifted."""
        past = other.past()
        by_name = {name.casefold(): player for player, name in self.labels["names"].items()}
        for player, name in past.names.items():
            self._stored_ids[player] = by_name.get(name.casefold(), player)
            self._label("names", self._stored_ids[player], name)
        for key, value in past.notes.items():
            self._label("notes", key, value)
        for _, at_ms, entry in past.rows:
            if entry.game in shifts and (game := other.games[entry[:2]]):
                moved = entry._replace(game_id=entry.game_id + shifts[entry.game])
                self._add_row(at_ms, moved, lambda: game.date)

    def _add_row(self, at_ms: int, entry: Entry, today: Today) -> None:
        for player, stored in self._stored_ids.items():  # ids are random, so none is other text
            entry = entry._replace(data=entry.data.replace(player, stored))
        # A game's result can change when it is left, so that one is counted again too.
        left = entry.game, self.current_id(entry.game) or 0
        if before := self.games.get(left):
            self.put(left, before._replace(result=None))
        game = self.games.get(entry[:2]) or Game(())
        date = today() if is_play(entry) and not game.is_played else game.date
        self._last_seq += 1
        self.put(entry[:2], Game([*game.rows, Row(self._last_seq, at_ms, entry)], date))

    def put(self, key: GameKey, game: Game | None) -> None:
        self.games[key], self.untried = game, True
        self.unsaved_games.add(key)

    def _label(self, table: str, key: str, value: str | None) -> None:
        if value is None:
            self.labels[table].pop(key, None)
        else:
            self.labels[table][key] = value
        self.unsaved_tables.add(table)
        self.untried = True

    def saved(self) -> None:
        """Both copies have everything, so forget all but the last two games of each kind."""
        games = {key: game for key, game in self.games.items() if game}
        last = dict(sorted(games))  # the highest number of each kind
        self.games = {key: game for key, game in games.items() if key[1] >= last[key[0]] - 1}
        self.unsaved_games, self.unsaved_tables = set(), set()
