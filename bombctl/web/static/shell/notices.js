// The screens that stand in for a game: asking for the key, waiting for the prop, and a fault.

import { Bomb } from "./bomb.js";
import { connect } from "./connection.js";
import { tr, trn, trx } from "./i18n.js";
import { offerKey, onTv } from "./identity.js";
import { Field, Form } from "./controls.js";
import { openTab } from "./navigation.js";
import { html, useState } from "./preact.js";
import { sentence } from "./text.js";

const KEY_LENGTH = 26;

/** @typedef {{ number: number, length: number, waiting: boolean }} Attempt */

/** @param {Attempt | null} typed The last key that was typed, if any. */
function refusal(typed) {
  if (!typed) {
    return tr("That key doesn't fit. If it was renewed, old links and cards no longer work.");
  }
  const { number, length, waiting } = typed;
  if (waiting) return tr("Trying that key…");
  const lead =
    number > 1 ? tr("Try {number} doesn't fit either.", { number }) : tr("That key doesn't fit.");
  if (length === KEY_LENGTH) return `${lead} ${tr("Check each letter.")}`;
  const count = trn(
    "It has {n} character, and a key has {length}.",
    "It has {n} characters, and a key has {length}.",
    length,
    { length: KEY_LENGTH },
  );
  return `${lead} ${count}`;
}

/** @param {boolean} refused */
function advice(refused) {
  const command = html`<code>bombctl link${onTv && " --guest"}</code>`;
  if (onTv) {
    return trx(
      "Type the {length} letters and digits at the end of the table's link. " +
        "A phone that has joined shows the link under More, and so does {command}.",
      { length: KEY_LENGTH, command },
    );
  }
  if (refused) {
    return trx(
      "Scan the current QR code. A phone that has joined shows it under More, and so does {command}.",
      { command },
    );
  }
  return trx("Scan the table's QR code: it is on the rules card, and {command} shows it.", { command });
}

/** @param {{ refused: boolean }} props */
export function Locked({ refused }) {
  const [text, setText] = useState("");
  const [typed, setTyped] = useState(/** @type {Attempt | null} */ (null));
  async function enter() {
    const attempt = { number: (typed?.number ?? 0) + 1, length: offerKey(text).length };
    setTyped({ ...attempt, waiting: true });
    await connect();
    setTyped((last) => (last?.number === attempt.number ? { ...last, waiting: false } : last));
  }
  return html`
    <main class="notice door">
      <${Bomb} mood="puzzled" />
      <h1>${tr("Who goes there?")}</h1>
      <p role="alert">${(refused || typed) && refusal(typed)}</p>
      <p>${advice(refused)}</p>
      <${Form} onSubmit=${enter}>
        <${Field}
          label=${onTv ? tr("The key") : tr("Or type the key")}
          value=${text}
          onText=${setText}
          required
          autocapitalize="none"
          spellcheck=${false}
        />
        <button class="button primary">${onTv ? tr("Show the game") : tr("Join the table")}</button>
      <//>
    </main>
  `;
}

/** @param {{ why?: string }} props */
export const Waiting = ({ why }) => html`
  <main class="notice door waiting">
    <${Bomb} mood="asleep" />
    <h1>${tr("Looking for the bomb…")}</h1>
    <p role="status">${why && sentence(why)}</p>
  </main>
`;

function startAgain() {
  openTab("play");
  location.reload();
}

/** @param {{ error: unknown }} props */
export const Broken = ({ error }) => html`
  <main class="notice door">
    <${Bomb} mood="puzzled" />
    <h1>${tr("This screen can't be shown")}</h1>
    <p>${tr("The browser may be too old. The game goes on, and the button on the bomb still works.")}</p>
    <p class="muted">${String(error)}</p>
    <button class="button primary" onClick=${startAgain}>${tr("Try again")}</button>
  </main>
`;
