// Old copies of the journal, which a repair or a restore has set aside. Erasing a name, a game or
// a deck does not reach them, so the owner is shown each one, and can erase it too.

import { ask, useFetched } from "./api.js";
import { Confirm, IconButton } from "./controls.js";
import { tr } from "./i18n.js";
import { html, useState } from "./preact.js";
import { store } from "./store.js";
import { showError } from "./toast.js";

/** @typedef {{ name: string, reason: "damaged" | "replaced" }} OldCopy */

/** How many this page has tried to erase. */
export const erasures = store(0);

/**
 * A guest has none.
 * @param {AnyView} view
 * @returns {Fetched<OldCopy[]>}
 */
export const useOldCopies = (view) =>
  useFetched(view.guest ? null : "/api/set-aside", view.records, erasures.use());

/** @param {{ name: string, onClose: () => void }} props */
function Erase({ name, onClose }) {
  const [erasing, setErasing] = useState(false);
  async function erase() {
    if (erasing) return false;
    setErasing(true);
    try {
      await ask(`/api/set-aside/${name}`, { method: "DELETE" });
      return true;
    } catch (error) {
      showError(/** @type {Error} */ (error).message);
      return false;
    } finally {
      setErasing(false);
      erasures.set(erasures.get() + 1);
    }
  }
  return html`
    <${Confirm} title=${tr("Erase this old copy?")} action=${tr("Erase for good")} onConfirm=${erase} onClose=${onClose}>
      <code>${name}</code><br />
      ${tr("The history that you see now stays. Whatever only this file holds is lost.")}${" "}
      ${tr("This can't be undone.")}
    <//>
  `;
}

/**
 * `children` go before the list, if there is one.
 * @param {{ copies: Fetched<OldCopy[]>, kind?: string, children: Children }} props
 */
export function OldCopies({ copies: { data = [], error }, kind = "", children }) {
  const [asked, askAbout] = useState("");
  /** @param {OldCopy} copy */
  const line = ({ name, reason }) => html`
    <li key=${name} class="row">
      <span class="grow">
        <code>${name}</code>
        <small>${reason === "damaged" ? tr("From before a repair") : tr("From before a restore")}</small>
      </span>
      <${IconButton} icon="bin" label=${tr("Erase {name}", { name })} onClick=${() => askAbout(name)} />
    </li>
  `;
  return html`
    ${error && html`<p class="why">${tr("Old copies of the history could not be looked for.")}</p>`}
    ${
      data.length > 0 &&
      html`<section class="old-copies stack tight ${kind}">
        ${children}
        <ul class="stack tight">${data.map(line)}</ul>
      </section>`
    }
    ${asked && html`<${Erase} name=${asked} onClose=${() => askAbout("")} />`}
  `;
}

/**
 * For a sheet that erases something "for good".
 * @param {{ copies: Fetched<OldCopy[]> }} props
 */
export const StillHeld = ({ copies }) => html`
  <${OldCopies} copies=${copies}>
    <p class="why">${tr("It may still be in these old copies, until you erase them too:")}</p>
  <//>
`;
