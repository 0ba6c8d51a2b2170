// Giving a played round's card to another seat.

import { Icon, Sheet } from "../shell/controls.js";
import { tr } from "../shell/i18n.js";
import { html, useState } from "../shell/preact.js";
import { Badge, nameOf } from "../shell/seats.js";
import { losers, playedIn, SeatButtons, seating } from "./players.js";
import { Shielded } from "./shields.js";
import { askingWho } from "./stage.js";

/** @param {Boom.SheetProps} props */
export function Correct({ view, send, onClose }) {
  const [number, setNumber] = useState(0);
  const [lost, length] = [losers(view), view.played.length];
  /** @param {Promise<boolean>} done */
  const closing = async (done) => (await done) && onClose();
  if (number) {
    const chosen = lost[number - 1] ?? null;
    /** @param {number} seat */
    const pick = (seat) =>
      seat === chosen ? onClose() : closing(send("correct", { round: number, seat }));
    const title =
      number > length
        ? tr("Who lost play-off round {n}?", { n: number - length })
        : tr("Who lost round {n}?", { n: number });
    const about = `${seating(view)} ${chosen} ${number > length ? length : view.played[number - 1]?.card}`;
    return html`
      <${Sheet} key="seat" title=${title} about=${about} onClose=${onClose}>
        <${SeatButtons} view=${view} players=${playedIn(view, number)} chosen=${chosen} onPick=${pick} />
      <//>
    `;
  }
  /** @param {number | null} loser @param {number} index */
  function line(loser, index) {
    const round = index + 1;
    const name =
      round > length ? tr("Play-off round {n}", { n: round - length }) : tr("Round {n}", { n: round });
    return html`
      <li key=${round}>
        <button class="button line" onClick=${() => setNumber(round)}>
          <span>${name} <small>${view.played[index]?.card}</small></span>
          <bdi class="grow">${loser ? nameOf(view, loser) : tr("Nobody")}</bdi>
          ${view.shielded.includes(round) && html`<${Shielded} />`}
          ${loser && html`<${Badge} seat=${loser} />`}
        </button>
      </li>
    `;
  }
  const about = `${view.number} ${view.played.length} ${view.playoff?.losers}`;
  return html`
    <${Sheet} key="round" title=${tr("Correct a round")} about=${about} onClose=${onClose}>
      <ul class="stack tight">
        ${lost.map(line).reverse()}
      </ul>
      ${
        !askingWho(view) &&
        view.can.includes("back") &&
        html`<button class="button quiet" onClick=${() => closing(send("back"))}>
          <${Icon} name="back" /> ${tr("Take the last round back")}
        </button>`
      }
    <//>
  `;
}
