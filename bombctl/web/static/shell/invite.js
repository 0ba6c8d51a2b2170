// The QR codes by which another phone joins: the page's, and the prop's own Wi-Fi if it is in use.

import { useFetched } from "./api.js";
import { tr, trx } from "./i18n.js";
import { html, useMemo } from "./preact.js";

const BORDER = 3;

/** @typedef {{ name: string, password: string, qr: string[] }} Wifi */
/** @typedef {{ link: string, shared: boolean, qr: string[], wifi: Wifi | null }} Invitation */

/** Its link is always the guests'. @returns {Invitation | undefined} */
export const useInvitation = () => useFetched("/api/link").data;

/** @param {{ rows: string[], label?: string }} props */
export function Qr({ rows, label = tr("QR code to join") }) {
  /** @param {string} row @param {number} y */
  const squares = (row, y) => Array.from(row, (dark, x) => (+dark ? `M${x} ${y}h1v1h-1z` : ""));
  const path = useMemo(() => rows.flatMap(squares).join(""), [rows]);
  const size = rows.length + 2 * BORDER;
  return html`
    <svg
      class="qr"
      role="img"
      aria-label=${label}
      viewBox="${-BORDER} ${-BORDER} ${size} ${size}"
    >
      <path d=${path} />
    </svg>
  `;
}

/** @param {{ wifi: Wifi }} props */
export function WifiQr({ wifi }) {
  return html`<${Qr} rows=${wifi.qr} label=${tr("QR code of the Wi-Fi network")} />`;
}

/** @param {{ wifi: Wifi }} props */
function JoinWifi({ wifi }) {
  return html`
    <h3>${tr("1. Join the Wi-Fi")}</h3>
    <${WifiQr} wifi=${wifi} />
    <p>
      ${trx("Name: {name}", { name: html`<code>${wifi.name}</code>` })}<br />
      ${trx("Password: {password}", { password: html`<code>${wifi.password}</code>` })}
    </p>
    <p class="muted">
      ${tr("It has no internet. If the phone asks, choose to stay connected. " +
        "If the page does not open, turn mobile data off.")}
    </p>
    <h3>${tr("2. Open the page")}</h3>
  `;
}

/** @param {{ invitation: Invitation }} props */
export function Invite({ invitation: { link, qr, shared, wifi } }) {
  return html`
    <section class="panel stack invite">
      <h2>${tr("Invite the table")}</h2>
      ${wifi && html`<${JoinWifi} wifi=${wifi} />`}
      ${shared && html`<${Qr} rows=${qr} />`}
      <p class="muted">
        ${
          shared
            ? tr("Any phone on this network can scan this, or open the link.")
            : trx("Only this computer can open the page. For phones, start the game with {flag}.", {
                flag: html`<code>--listen 0.0.0.0:8013</code>`,
              })
        }
      </p>
      <code class="link">${link}</code>
    </section>
  `;
}
