// The game on a TV.

import { trc } from "../shell/i18n.js";
import { html, useMemo } from "../shell/preact.js";
import { Card, Hints } from "./cards.js";
import { GameChart } from "./chart.js";
import { Verdict } from "./referee.js";
import { Scores } from "./players.js";
import { Spotlight } from "./spotlight.js";
import { announcing, askingWho, Blast, Confetti, exploding, Notice, Progress, Stage } from "./stage.js";

/** @param {{ view: Boom.View }} props */
const Help = ({ view }) => html`
  <p class="help">
    ${view.tap && html`<span><b>${trc("the button", "Tap")}</b> ${view.tap}</span>`}
    ${view.hold && html`<span><b>${trc("the button", "Hold")}</b> ${view.hold}</span>`}
  </p>
`;

/**
 * There is room for the verdict or the hints, so the newer shows. Hints go with the announcement.
 * @param {{ view: Boom.View }} props
 */
function Aside({ view }) {
  const hinting = announcing(view) && view.hints.length > 0;
  const overtaken = useMemo(() => hinting && view.verdict?.number, [hinting]);
  const hidden = !view.verdict || view.verdict.number === overtaken;
  const Otherwise = view.scene.asides.notice ? Notice : Help;
  return html`
    <div class="aside">
      <${Verdict} view=${view} hidden=${hidden} />
      ${hidden && html`<${hinting ? Hints : Otherwise} view=${view} />`}
    </div>
  `;
}

/** @param {{ view: Boom.View }} props */
function Middle({ view }) {
  const { focus } = view.scene;
  const picked = askingWho(view) && (view.nobody || focus?.number);
  if (focus && (picked || view.loser)) return html`<${Spotlight} view=${view} focus=${focus} />`;
  return html`<${view.phase === "over" ? GameChart : Card} view=${view} />`;
}

/** @param {{ view: Boom.View }} props */
export function Tv({ view }) {
  const over = view.phase === "over";
  return html`
    <div class="show ${announcing(view) ? "announcing" : ""}">
      <${Stage} view=${view} />
      <div class="middle">
        <${Progress} view=${view} />
        <${Middle} view=${view} />
        <${Aside} view=${view} />
      </div>
      ${view.scoring && html`<${Scores} view=${view} />`}
    </div>
    ${exploding(view) && html`<${Blast} view=${view} />`} ${over && html`<${Confetti} />`}
  `;
}
