// A seat's name and colour, for any game.

import { lockedOut } from "./access.js";
import { useFetched } from "./api.js";
import { connection } from "./connection.js";
import { html } from "./preact.js";

export const MAX_NAME = 40;

/** @param {AnyView} view @param {number} seat */
export const nameOf = (view, seat) => view.players[seat - 1]?.name;

/** @param {number} seat */
export const seatColour = (seat) => ({ "--seat": `var(--seat-${((seat - 1) % 12) + 1})` });

/** @param {{ seat: number }} props */
export const Badge = ({ seat }) =>
  html`<span class="badge" style=${seatColour(seat)}>${seat}</span>`;

/** @param {unknown[]} changes */
export function usePastNames(...changes) {
  const { view } = connection.use();
  /** @type {Fetched<string[]>} */
  const { data = [] } = useFetched(view && lockedOut(view) ? null : "/api/players", ...changes);
  return data;
}
