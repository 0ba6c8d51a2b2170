// "That seat is mine", for a phone that has forgotten its seat. The whole table is told.

import { lockedOut } from "../shell/access.js";
import { send } from "../shell/api.js";
import { Confirm } from "../shell/controls.js";
import { vibrate } from "../shell/device.js";
import { tr } from "../shell/i18n.js";
import { openTab } from "../shell/navigation.js";
import { html, useEffect } from "../shell/preact.js";
import { holderOf } from "./players.js";

const CLAIM_S = 15; // as in games/tock/state.py

/** @param {{ view: Tock.View, player: Tock.Player, onClose: () => void }} props */
export function AskToClaim({ view, player, onClose }) {
  const { seat, name } = player;
  const claim = async () => (await send("claim", { seat }, { moment: false })) && openTab("play");
  return html`
    <${Confirm} title=${tr("Are you {name}?", { name })} action=${tr("That seat is mine")} about="${view.game_id} ${holderOf(player)} ${lockedOut(view)}" onConfirm=${claim} onClose=${onClose}>
      ${tr(
        "The whole table is told that you asked. If nobody refuses within {seconds} seconds, the seat " +
          "and its cards move to this phone.",
        { seconds: CLAIM_S },
      )}
    <//>
  `;
}

/** @param {{ view: Tock.View }} props */
export function ClaimBanner({ view: { claim, you } }) {
  const ownSeat = Boolean(claim) && claim?.seat === you?.seat;
  useEffect(() => {
    if (ownSeat) vibrate(400);
  }, [ownSeat]);
  if (!claim) return null;
  const words = claim.yours
    ? tr("The seat is yours within {seconds} seconds, unless someone refuses.", { seconds: CLAIM_S })
    : claim.text;
  return html`
    <div class="tock-claim row" role="alert">
      <p class="grow">${words}</p>
      <button class="button" onClick=${() => send("refuse_claim", {}, { moment: false })}>
        ${claim.yours ? tr("Cancel") : tr("Refuse")}
      </button>
    </div>
  `;
}
