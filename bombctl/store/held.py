"""What the daemon holds in memory: the recent games, all labels, and all that is unsaved."""

from collections.abc import Callable

from bombctl.core.records import Entry, Past, Row
from bombctl.games.registry import GAMES, is_play
from bombctl.store.database import Game, GameKey, Head, Labels
from bombctl.store.loss import OWN_NOTES, Loss
from bombctl.store.reading import Stored


class Held:
    def __init__(self, journal: Stored | None = None) -> None:
        self.games: dict[GameKey, Game | None] = {}  # None until an erasure is saved
        self.labels: Labels = {"names": {}, "notes": {}}
        self.head = journal.head if journal else Head("")  # as it was found
        self.last_ids: dict[str, int] = {}
        self.loss = Loss()  # what a repair must note, though it can no longer see it
        if journal:
            self.labels = {"names": journal.names(), "notes": journal.notes()}
            for kind in {*journal.kinds(), *GAMES}:
                self.games |= journal.recent(kind)
                self.last_ids[kind] = journal.last_number(kind)
            self.loss = Loss(cut_short=journal.loss().cut_short)
        self.unsaved_games: set[GameKey] = set()
        self.unsaved_labels = False
        self._last_seq = self.head.last_seq

    def rows(self) -> list[Row]:
        return sorted(row for game in self.games.values() if game for row in game.rows)

    def past(self) -> Past:
        notes = {k: v for k, v in self.labels["notes"].items() if not k.startswith(OWN_NOTES)}
        return Past(self.rows(), dict(self.labels["names"]), notes, self.last_ids)

    def current_id(self, kind: str) -> int | None:
        last_rows = [game.rows[-1] for key, game in self.games.items() if game and key[0] == kind]
        return max(last_rows).entry.game_id if last_rows else None

    def add_row(self, at_ms: int, entry: Entry, date: Callable[[], str | None]) -> None:
        # A game's result can change when it is left, so that one is counted again too.
        left = entry.game, self.current_id(entry.game) or 0
        if before := self.games.get(left):
            self.put(left, before._replace(result=None))
        game = self.games.get(entry[:2]) or Game(())
        begins = is_play(entry) and not any(is_play(row.entry) for row in game.rows)
        self._last_seq += 1
        rows = [*game.rows, Row(self._last_seq, at_ms, entry)]
        self.put(entry[:2], Game(rows, date() if begins else game.date))

    def put(self, key: GameKey, game: Game | None) -> None:
        self.games[key] = game
        self.unsaved_games.add(key)

    def label(self, table: str, key: str, value: str | None) -> None:
        if value is None:
            self.labels[table].pop(key, None)
        else:
            self.labels[table][key] = value
        self.unsaved_labels = True

    def saved(self) -> None:
        """Both copies have everything, so forget all but the last two games of each kind."""
        games = {key: game for key, game in self.games.items() if game}
        last = dict(sorted(games))
        self.games = {key: game for key, game in games.items() if key[1] >= last[key[0]] - 1}
        self.unsaved_games, self.unsaved_labels = set(), False
