// A chart of everyone's cards after each round.

import { tr, trn } from "../shell/i18n.js";
import { html } from "../shell/preact.js";
import { seatColour } from "../shell/seats.js";

const [WIDTH, HEIGHT] = [320, 170];
const [LEFT, RIGHT, TOP, BOTTOM] = [20, 296, 12, 144];
const DOT = 7;

/**
 * A latecomer has no total for the rounds before they sat down.
 * @param {string[]} names
 * @param {number[][]} cardsAfter For each round, the cards of the seats that had joined by then.
 * @returns {Boom.Series[]}
 */
export const seriesOf = (names, cardsAfter) =>
  names.map((name, index) => {
    const totals = cardsAfter.map((cards) => cards[index]);
    return { seat: index + 1, name, totals: [totals[0] === undefined ? undefined : 0, ...totals] };
  });

/** @param {{ view: Boom.View }} props */
export const GameChart = ({ view }) => html`
  <div class="panel">
    <${Chart} names=${view.players.map(({ name }) => name)} cardsAfter=${view.cards_after} />
  </div>
`;

/** @param {number} most @param {number} wanted */
export function ticks(most, wanted) {
  const step = [1, 2, 5, 10, 20, 50].find((each) => most / each <= wanted) ?? 100;
  return Array.from({ length: Math.floor(most / step) + 1 }, (_, index) => index * step);
}

/** @param {{ names: string[], cardsAfter: number[][] }} props */
export function Chart({ names, cardsAfter }) {
  const series = seriesOf(names, cardsAfter);
  const rounds = Math.max(1, series[0].totals.length - 1);
  /** @param {Boom.Series} each */
  const last = ({ totals }) => totals[totals.length - 1] ?? 0;
  const shown = series.filter(({ totals }) => totals[totals.length - 1] !== undefined);
  const most = Math.max(2, ...shown.map(last));
  // Level scores are fanned out a little, or one line would hide the rest.
  const fan = Math.min(3, Math.min(18, (BOTTOM - TOP) / most / 2) / shown.length);
  /** @param {Boom.Series} each */
  const tiedBefore = (each) =>
    shown.filter((other) => last(other) === last(each) && other.seat < each.seat).length;
  const right = RIGHT + DOT - Math.max(...shown.map(tiedBefore)) * 2 * DOT;
  /** @param {number} round */
  const x = (round) => LEFT + ((right - LEFT) * round) / rounds;
  /** @param {number} cards */
  const y = (cards) => BOTTOM - ((BOTTOM - TOP) * cards) / most;
  /** @param {Boom.Series} each @param {number} index */
  const line = (each, index) => {
    const lift = (index - (shown.length - 1) / 2) * fan;
    const points = each.totals.flatMap((cards, round) =>
      cards === undefined ? [] : [[x(round), y(cards) + lift]],
    );
    return html`<polyline style=${seatColour(each.seat)} points=${points.join(" ")} />`;
  };
  /** @param {Boom.Series} each */
  const dot = (each) => html`
    <g
      class="dot"
      style=${seatColour(each.seat)}
      transform="translate(${right + 4 + tiedBefore(each) * 2 * DOT} ${y(last(each))})"
    >
      <circle r=${DOT} /><text y="3.3">${each.seat}</text>
    </g>
  `;
  const summary = shown
    .map((each) => trn("{name} {n} card", "{name} {n} cards", last(each), { name: each.name }))
    .join(", ");
  return html`
    <svg
      class="chart"
      viewBox="0 0 ${WIDTH} ${HEIGHT}"
      role="img"
      aria-label=${tr("Cards by round. At the end: {summary}", { summary })}
    >
      ${ticks(most, 6).map((cards) => html`<path d="M${LEFT} ${y(cards)}H${right}" /><text x="8" y=${y(cards) + 3}>${cards}</text>`)}
      ${ticks(rounds, 13).map((round) => html`<text x=${x(round)} y=${HEIGHT - 4}>${round || tr("Round")}</text>`)}
      ${shown.map(line)} ${shown.map(dot)}
    </svg>
  `;
}
