// The round's card and the die's rule, and the words that would have done.

import { later, laterc, tr, translated } from "../shell/i18n.js";
import { html } from "../shell/preact.js";
import { around, capital } from "../shell/text.js";

/** @type {Record<string, string>} */
export const FACES = {
  tic: laterc("die face", "Tic"),
  tac: laterc("die face", "Tac"),
  boom: laterc("die face", "Boom"),
};

/**
 * A text's width, counted in ordinary letters. M and W are wider.
 * @param {string} text
 */
export const width = (text) => text.length + 0.4 * (text.match(/[mw]/gi)?.length ?? 0);

/**
 * A sentence with one word in bold. The sentence may have that word in capitals.
 * @param {string} text
 * @param {string} word
 */
function withBold(text, word) {
  const capitals = word.toUpperCase();
  const [before, found, after] = around(text, text.includes(capitals) ? capitals : word);
  return html`${before}${found && html`<b>${word}</b>`}${after}`;
}

/**
 * Where the letters go in the word, with each `_` drawn as a blank.
 * @param {{ card: bombctl.core.view.CardText }} props
 */
function Pattern({ card: { text, pattern } }) {
  if (!pattern || width(text) > 4) return null;
  const parts = pattern.split(/(_)/).map((part) => (part === "_" ? html`<i></i>` : part));
  return html`<span class="pattern" aria-hidden="true">${parts}</span>`;
}

/** @param {Boom.View} view */
function front({ scene: { card, banner }, card: letters, cue }) {
  if (!card || !letters) return { kind: "own", text: banner.lead, note: banner.text };
  if (!card.letters) return { kind: "theme", text: card.text, note: card.rule };
  // The style sheet makes the capitals, because a screen reader may spell out real ones.
  return { kind: "letters", text: letters, note: withBold(card.cue, cue ?? "") };
}

/** @type {Record<string, string>} */
const WHAT_COUNTS = {
  sound: later("The sound counts, not the spelling."),
  spelling: later("The spelling counts, not the sound."),
  either: later("The sound or the spelling counts."),
};

/** @param {{ view: Boom.View }} props */
export function Card({ view }) {
  const { kind, text, note } = front(view);
  const size = { "--length": Math.max(3, width(text)) };
  return html`
    <section class="dealt" aria-label=${tr("The card")} aria-live="polite" aria-atomic="true">
      <div class="card ${kind} ${view.rule ? "" : "bare"}" key=${text} style=${size}>
        <strong>${text}</strong>
        <p>${note}</p>
      </div>
      ${
        view.card &&
        view.rule &&
        html`<p class="rule" key="${text} rule">
          ${view.face && html`<span class="die">${translated(FACES[view.face]).toLowerCase()}</span>`}
          <span class="words">${capital(view.rule)}</span>
          <${Pattern} card=${view.scene.card} />
        </p>`
      }
      ${kind === "letters" && html`<p class="counts">${translated(WHAT_COUNTS[view.settings.words])}</p>`}
    </section>
  `;
}

/** @param {{ view: Boom.View }} props */
export function Hints({ view }) {
  const { hints } = view.scene.asides;
  if (!hints || !view.hints_for) return null;
  return html`
    <section class="hints">
      <h2>${withBold(hints.lead, view.hints_for)}</h2>
      <ul>
        ${view.hints.map((word) => html`<li key=${word}>${word}</li>`)}
      </ul>
    </section>
  `;
}
