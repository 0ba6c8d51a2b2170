// Walks the pieces through the last move, a square at a time.

import { wantsStillness } from "../shell/device.js";
import { useEffect, useRef, useState } from "../shell/preact.js";

const HOP_MS = 140; // as HOP_S in games/tock/state.py, for which the bots wait

/** @type {(view: Tock.View) => Tock.Turn | undefined} */
export const lastTurn = ({ recent }) => recent[recent.length - 1];

/** @param {Tock.Hop[]} trail */
export const isSwap = ([one, other, more]) =>
  Boolean(other) && !more && one.seat !== other.seat && other.to !== "home";

/** @type {(pieces: string[][], trail: Tock.Hop[]) => string[][]} */
export function afterHops(pieces, trail) {
  const moved = pieces.map((own) => [...own]);
  for (const { seat, piece, to } of trail) moved[seat - 1][piece - 1] = to;
  return moved;
}

/**
 * @typedef {object} Journey
 * @property {number} turn
 * @property {string[][]} pieces Where the pieces end.
 * @property {string[][]} [from] Where they start, if they are to walk.
 * @property {number} hops How many hops of the trail are drawn.
 * @property {boolean} [previewed] Whether this phone has just stepped through its own 7.
 */

/** @type {(last: Journey, view: Tock.View, still: boolean) => Journey} */
export function nextJourney(last, view, still) {
  const pieces = view.players.map((player) => player.pieces);
  const turn = lastTurn(view)?.number ?? 0;
  const now = { turn, pieces, previewed: view.you?.seven?.next.length === 0 };
  if (turn === last.turn) return Object.assign(last, now);
  const walks = turn === last.turn + 1 && !last.previewed && !still;
  return { ...now, from: walks ? last.pieces : undefined, hops: 1 };
}

/**
 * The pieces and the trail to draw just now. A page that has missed a turn skips to the present.
 * @param {Tock.View} view
 */
export function useJourney(view) {
  const seen = useRef(/** @type {Journey} */ ({ turn: NaN, pieces: [], hops: 1 }));
  const [, redraw] = useState({});
  const journey = (seen.current = nextJourney(seen.current, view, wantsStillness()));
  const leaping = isSwap(view.trail);
  const from = !leaping && journey.hops < view.trail.length ? journey.from : undefined;
  useEffect(() => {
    if (!from) return undefined;
    const timer = setTimeout(() => redraw({ hops: (journey.hops += 1) }), HOP_MS);
    return () => clearTimeout(timer);
  }, [journey, journey.hops]);
  if (!from) return { pieces: journey.pieces, trail: view.trail, leaping };
  const trail = view.trail.slice(0, journey.hops);
  return { pieces: afterHops(from, trail), trail };
}
