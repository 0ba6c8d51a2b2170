// What surrounds a game: tabs on a phone, and the QR code on a TV.

import { lockedOut } from "./access.js";
import { send } from "./api.js";
import { titleOf } from "./games.js";
import { History } from "./history.js";
import { laterc, tr, translated } from "./i18n.js";
import { showOnlyKeyOf } from "./identity.js";
import { Qr, useInvitation, WifiQr } from "./invite.js";
import { More } from "./more.js";
import { Icon } from "./controls.js";
import { currentTab, openSheets, openTab } from "./navigation.js";
import { html, useEffect } from "./preact.js";
import { Toast } from "./toast.js";

const TABS = [
  { id: "play", label: laterc("tab", "Play"), icon: "flame" },
  { id: "table", label: laterc("tab", "Table"), icon: "people" },
  { id: "history", label: laterc("tab", "History"), icon: "chart" },
  { id: "more", label: laterc("tab", "More"), icon: "more" },
];

/** @typedef {{ view: AnyView, game: Screens, lost: boolean }} FrameProps */

/** @param {AnyView} view */
function troubleOf(view) {
  if (!view.saved) return tr("Not saved");
  return view.low_voltage && tr("Low power");
}

/** @param {{ view: AnyView, lost: boolean }} props */
function Bar({ view, lost }) {
  const words = titleOf(view.game).split(" ");
  const trouble = lost ? tr("Reconnecting…") : troubleOf(view);
  return html`
    <header class="top ${trouble ? "troubled" : ""}">
      <h1>${words.map((word) => html`<span>${word}</span>${" "}`)}</h1>
      <p role="status">${trouble && html`<span class="trouble">${trouble}</span>`}</p>
      <p class="sr-only" aria-live="polite">${view.prompt}</p>
    </header>
  `;
}

/** @param {FrameProps} props */
export function PhoneFrame({ view, game, lost }) {
  const wanted = currentTab.use();
  const covered = openSheets.use().length > 0;
  /** @type {Record<string, Screens["Setup"]>} */
  const screens = {
    play: game.Phone,
    table: lockedOut(view) && !game.seatsGuests ? undefined : game.Setup,
    history: lockedOut(view) ? undefined : History,
    more: More,
  };
  const tab = screens[wanted] ? wanted : "play";
  // A tab that has gone must not take over the screen when it comes back.
  useEffect(() => {
    if (!screens[currentTab.get()]) currentTab.set("play");
  });
  const call = tab !== "play" && game.attention?.(view);
  const buttons = TABS.filter(({ id }) => screens[id]).map(
    ({ id, label, icon }) => html`
      <button key=${id} aria-current=${id === tab ? "page" : null} onClick=${() => openTab(id)}>
        <${Icon} name=${icon} />${translated(label)}
        ${id === "play" && call && html`<b class="call">${call}</b>`}
      </button>
    `,
  );
  return html`
    <div class="phone ${lost ? "lost" : ""}">
      <${Bar} view=${view} lost=${lost} />
      <main>
        ${game.Overlay && html`<${game.Overlay} view=${view} />`}
        <${screens[tab]} view=${view} send=${send} onChosen=${() => openTab("play")} />
        ${!covered && html`<${Toast} />`}
      </main>
      <nav aria-label=${tr("Screens")}>${buttons}</nav>
    </div>
  `;
}

/** @param {FrameProps} props */
export function TvFrame({ view, game, lost }) {
  const invitation = useInvitation();
  useEffect(() => {
    if (invitation) showOnlyKeyOf(invitation.link);
  }, [invitation]);
  const codes = invitation?.wifi ? "inviting two-codes" : "inviting";
  return html`
    <div class="tv ${lost ? "lost" : ""} ${invitation?.shared ? codes : ""}">
      <${Bar} view=${view} lost=${lost} />
      <main><${game.Tv} view=${view} /></main>
      ${
        invitation?.shared &&
        html`<aside>
          ${invitation.wifi && html`<${WifiQr} wifi=${invitation.wifi} /><p>${tr("1. Join Wi-Fi")}</p>`}
          <${Qr} rows=${invitation.qr} />
          <p>${invitation.wifi ? tr("2. Open page") : tr("Scan to join")}</p>
        </aside>`
      }
    </div>
  `;
}
