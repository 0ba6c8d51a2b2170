// The More tab: what belongs to the prop and not to one game.

import { lockedOut, TableLocked, YouAreAGuest } from "./access.js";
import { send } from "./api.js";
import { blurbOf, titleOf } from "./games.js";
import { Invite, useInvitation } from "./invite.js";
import { Choice, Confirm, Icon, useDraft, withText } from "./controls.js";
import { tr, trc } from "./i18n.js";
import { html, useState } from "./preact.js";

/** @param {boolean} buzzer */
const setBuzzer = (buzzer) => send("volume", { buzzer }, { moment: false });

/** @param {{ view: AnyView }} props */
function Volume({ view }) {
  /** @param {number} percent */
  const setVolume = (percent) => send("volume", { volume: percent / 100 }, { moment: false });
  const [percent, change] = useDraft(Math.round(view.volume * 100), setVolume);
  const [dragged, setDragged] = useState(/** @type {number | null} */ (null));
  /** @param {FieldEvent} event */
  const letGo = ({ target }) => {
    setDragged(null);
    change(target.valueAsNumber);
  };
  const buzzer = [
    [true, trc("buzzer", "On")],
    [false, tr("Light only")],
  ];
  return html`
    <section class="panel stack">
      <div class="row">
        <h2 class="grow"><label for="volume">${tr("Speaker volume")}</label></h2>
        <b>${tr("{percent}%", { percent: dragged ?? percent })}</b>
      </div>
      <input
        id="volume"
        type="range"
        min="0"
        max="100"
        step="5"
        value=${dragged ?? percent}
        onInput=${withText((text) => setDragged(Number(text)))}
        onChange=${letGo}
      />
      <${Choice} label=${tr("Buzzer")} value=${view.buzzer} options=${buzzer} onChange=${setBuzzer} />
    </section>
  `;
}

/**
 * Each language has its own name, for someone who cannot read the current one.
 * @param {{ view: AnyView }} props
 */
function Language({ view }) {
  const options = Object.entries(view.languages).map(([code, name]) => [
    code,
    html`<bdi lang=${code.replace("_", "-")}>${name}</bdi>`,
  ]);
  /** @param {string} language */
  const choose = (language) => send("language", { language }, { moment: false });
  return html`
    <section class="panel">
      <${Choice} label=${tr("Language")} value=${view.language} options=${options} onChange=${choose} />
    </section>
  `;
}

/** @param {{ view: AnyView }} props */
function Lock({ view }) {
  /** @param {boolean} locked */
  const lock = (locked) => send("lock", { locked }, { moment: false });
  const options = [
    [false, trc("the table is", "Open"), tr("Guests run the game too, and can erase nothing.")],
    [true, trc("the table is", "Locked"), tr("Guests can only watch, take a seat and play it.")],
  ];
  return html`
    <section class="panel">
      <${Choice} label=${tr("The table is")} value=${view.locked} options=${options} onChange=${lock} />
    </section>
  `;
}

function PowerOff() {
  const [asking, setAsking] = useState(false);
  return html`
    <button class="button danger" onClick=${() => setAsking(true)}>
      <${Icon} name="power" /> ${tr("Power off")}
    </button>
    ${
      asking &&
      html`<${Confirm}
        title=${tr("Power off?")}
        action=${tr("Power off")}
        onConfirm=${() => send("power_off", {}, { moment: false })}
        onClose=${() => setAsking(false)}
      >
        ${tr("The game carries on when you next switch the bomb on.")}
      <//>`
    }
  `;
}

/** @param {TabProps<AnyView>} props */
export function More({ view, onChosen }) {
  /** @param {string} game */
  const choose = async (game) => (await send("game", { game })) && onChosen();
  const invitation = useInvitation();
  const guestsKey = invitation ? new URL(invitation.link).hash : "";
  const options = view.games.map((game) => [game, titleOf(game), blurbOf(game)]);
  return html`
    <div class="columns">
      <div class="stack">
        ${lockedOut(view) && html`<${TableLocked} />`}
        ${
          view.games.length > 1 &&
          !lockedOut(view) &&
          html`<section class="panel">
            <${Choice} label=${trc("which game", "Game")} value=${view.game} options=${options} onChange=${choose} />
          </section>`
        }
        ${!lockedOut(view) && html`<${Language} view=${view} /><${Volume} view=${view} />`}
        ${view.guest ? html`<${YouAreAGuest} />` : html`<${Lock} view=${view} />`}
        <a class="button" href="/tv${guestsKey}"><${Icon} name="tv" /> ${tr("Open the TV view")}</a>
        ${view.can.includes("power_off") && html`<${PowerOff} />`}
      </div>
      ${invitation && html`<${Invite} invitation=${invitation} />`}
    </div>
  `;
}
