// Shields: a seat's first bangs in each game cost no card.

import { Icon } from "../shell/controls.js";
import { tr, trn } from "../shell/i18n.js";
import { html } from "../shell/preact.js";

/**
 * A shield for each that a seat was given. Those that it has used are hollow.
 * @param {{ given: number, left: number }} props
 */
export function Shields({ given, left }) {
  if (!given) return null;
  /** @param {unknown} _ @param {number} index */
  const shield = (_, index) => html`<i class=${index < left ? "" : "used"}><${Icon} name="shield" /></i>`;
  const label = trn("{left} of {n} shield left", "{left} of {n} shields left", given, { left });
  return html`<span class="shields" role="img" aria-label=${label} title=${label}>
    ${Array.from({ length: given }, shield)}
  </span>`;
}

/** @param {{ view: Boom.View, seat: number }} props */
export const SeatShields = ({ view, seat }) =>
  html`<${Shields} given=${view.shields[seat - 1]} left=${view.shields_left[seat - 1]} />`;

/** The mark of a round whose bang cost no card. */
export const Shielded = () =>
  html`<span class="shields" role="img" aria-label=${tr("Saved by a shield!")}><${Icon} name="shield" /></span>`;
