// What this phone's key allows, and the words that tell a guest so.

import { tr, trx } from "./i18n.js";
import { Icon } from "./icons.js";
import { html } from "./preact.js";

/**
 * Whether this phone can only watch, take a seat and play it.
 * @param {AnyView} view
 */
export const lockedOut = (view) => Boolean(view.guest && view.locked);

/** It stands where the controls would be. */
export const TableLocked = () => html`
  <p class="table-locked muted" role="status"><${Icon} name="lock" /> ${tr("The owner has locked the table.")}</p>
`;

export const YouAreAGuest = () => html`
  <p class="panel muted">
    ${trx(
      "You are a guest. The owner's code is on the strip of the printed rules, " +
        "under menu 9 then 5 on the bomb's display, or from {command}.",
      { command: html`<code>bombctl link</code>` },
    )}
  </p>
`;
