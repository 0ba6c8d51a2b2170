// Under the hand: what to do next in words, and a button for everything that the board offers.

import { Icon } from "../shell/controls.js";
import { tr, trc, trn } from "../shell/i18n.js";
import { html } from "../shell/preact.js";
import { nameOf } from "../shell/seats.js";
import { RANKS, cardName, faceOf, theCard } from "./cards.js";
import { isGoal } from "./geometry.js";
import { goalShort } from "./offers.js";
import { Mark } from "./shapes.js";

/** @typedef {(props: Tock.ActionProps) => [hint: string, buttons?: Children]} Task */

/** @param {{ onClick: () => void, children: Children }} props */
const Main = ({ onClick, children }) =>
  html`<button class="button primary" data-final onClick=${onClick}><span>${children}</span></button>`;

/** @type {Task} */
function trading({ view, card, send }) {
  const taker = nameOf(view, view.players[view.you.seat - 1].gives_to);
  const give =
    card &&
    html`<${Main} onClick=${() => send("trade", { card })}>${tr("Give {card} to {name}", { card: theCard(card), name: taker })}<//>`;
  return [tr("It goes to {name}, face down.", { name: taker }), give];
}

/** @type {Task} */
function folding({ view, card, send }) {
  const why = card && view.you.unplayable[card];
  if (view.options.fold === "hand") {
    const fold = html`<${Main} onClick=${() => send("fold")}>${tr("Fold the hand")}<//>`;
    return [why ?? tr("No card can be played. Touch one to see why."), fold];
  }
  const discard =
    card &&
    html`<${Main} onClick=${() => send("fold", { card })}>${tr("Discard {card}", { card: theCard(card) })}<//>`;
  return [why ?? tr("No card can be played. Choose one to discard."), discard];
}

/** @type {Task} */
function asJoker({ view, setRank }) {
  const { moves, seven } = view.you;
  /** @param {string} rank */
  const playable = (rank) => (rank === "7" ? seven : moves.some((move) => move.as === rank));
  /** @param {string} rank */
  const button = (rank) => html`
    <button key=${rank} class="button rank" aria-label=${tr("As {card}", { card: cardName(rank) })} onClick=${() => setRank(rank)}>${faceOf(rank)}</button>
  `;
  return [tr("Which card shall the Joker be?"), RANKS.filter(playable).map(button)];
}

/**
 * A button that has its whole label where there is room, and otherwise only `short`.
 * @param {{ label: string, words: string, short?: Children, kind: string, final?: boolean,
 *   onClick: () => void, children?: Children }} props
 */
const Brief = ({ label, words, short, kind, final, onClick, children }) => html`
  <button class="button brief ${kind}" data-final=${final ? "row" : null} aria-label=${label} onClick=${onClick}>
    ${children}<span class="words">${words}</span><span class="short">${short}</span>
  </button>
`;

/** @param {{ icon: string, words: string, onClick: () => void }} props */
const Undo = ({ icon, words, onClick }) => html`
  <${Brief} kind="quiet" label=${words} words=${words} onClick=${onClick}><${Icon} name=${icon} /><//>
`;

/** @param {Tock.ActionProps} props @param {Tock.Choice} choice */
function moveButtons({ view, rank, touch }, choice) {
  const { picked } = choice.board;
  /** @param {Tock.Choice["buttons"][number]} offer */
  const button = ({ key, piece, target, words, short, others, onTouch }) => {
    const number = piece.piece;
    const which =
      piece.seat === view.you.seat
        ? tr("Piece {number}", { number })
        : tr("{name}’s piece {number}", { name: nameOf(view, piece.seat), number });
    const label = words ? tr("{piece}: {move}", { piece: which, move: words }) : which;
    const kind = words && target.captures ? "captures" : "";
    if (rank === "7" && picked) {
      const text = isGoal(target.to) ? goalShort(target.to) : target.text;
      return html`<button key=${key + words} class="button count ${kind}" aria-label=${label} onClick=${onTouch}>${text}</button>`;
    }
    const marks = others.map((each) => html`<${Mark} seat=${each.seat} number=${each.piece} />`);
    // A Jack may have sixteen pieces to swap with, so each button shows only that piece.
    const swaps = rank === "J" && picked;
    const brief = swaps ? marks : words && [short, ...marks];
    return html`
      <${Brief} key=${key + words} kind="move ${kind}" label=${label} words=${words ?? tr("choose…")} short=${brief} final=${Boolean(words) && rank !== "7"} onClick=${onTouch}>
        ${!swaps && html`<${Mark} seat=${piece.seat} number=${piece.piece} />`}
      <//>
    `;
  };
  const other = html`<${Undo} key="other" icon="close" words=${tr("Another piece")} onClick=${() => touch(null)} />`;
  return [...choice.buttons.map(button), choice.canLetGo && other];
}

/**
 * @type {(props: Tock.ActionProps, choice: Tock.Choice, seven: Tock.Seven) => ReturnType<Task>}
 */
function splitting(props, choice, { steps }) {
  const { card, send } = props;
  const left = 7 - steps.length;
  const takeBack = () => send("seven", { steps: steps.slice(0, -1) });
  const back = html`<${Undo} key="back" icon="back" words=${tr("Take a step back")} onClick=${takeBack} />`;
  const confirm = html`<${Main} key="play" onClick=${() => send("play", { card, as: "7", steps })}>${tr("Play the 7")}<//>`;
  const hint = choice.board.picked
    ? trn("{n} step left. Touch how far it goes.", "{n} steps left. Touch how far it goes.", left)
    : trn("{n} step left. Touch a piece.", "{n} steps left. Touch a piece.", left);
  return [
    left ? hint : tr("All seven steps are made."),
    [...(left ? moveButtons(props, choice) : [confirm]), steps.length > 0 && back],
  ];
}

/** @type {Task} */
function playing(props) {
  const { view, card, rank, choice, send } = props;
  if (!card) return [tr("Touch a card to see where it can go.")];
  if (view.you.unplayable[card]) return [view.you.unplayable[card]];
  if (!choice) return asJoker(props);
  if (rank === "7" && view.you.seven) return splitting(props, choice, view.you.seven);
  /** @param {Tock.You["moves"][number]} move */
  function still({ draw }) {
    const play = () => send("play", { card, as: rank, draw });
    if (!draw) return html`<${Main} onClick=${play}>${tr("Play it without effect")}<//>`;
    const words = tr("Draw a card from {name}", { name: nameOf(view, draw) });
    return html`
      <${Brief} key=${draw} kind="move" label=${words} words=${words} short=${trc("short move", "draw")} final onClick=${play}><${Mark} seat=${draw} /><//>
    `;
  }
  const others = view.you.moves.filter((move) => move.as === rank && !move.steps.length).map(still);
  const several = choice.board.picked && choice.buttons.length > 1;
  const hint = several
    ? rank === "J"
      ? tr("Touch the piece to swap with.")
      : tr("Touch where it goes.")
    : tr("Touch a piece.");
  const unmoved =
    rank === "J"
      ? tr("There is nothing to swap with, but the Jack must be played.")
      : tr("No piece can go 2.");
  return [choice.buttons.length ? hint : unmoved, [...moveButtons(props, choice), ...others]];
}

/** @type {Task} */
function waiting({ view }) {
  const { offered, hand } = view.you;
  if (offered) return [tr("You are giving {card}.", { card: theCard(offered) })];
  return [hand.length ? "" : tr("You have no cards until the next deal.")];
}

/** @type {Record<string, Task>} */
const TASKS = { trade: trading, fold: folding, play: playing };

/** @param {Tock.ActionProps} props */
export function Actions(props) {
  const { task } = props.view.you;
  const [hint, buttons] = task ? TASKS[task](props) : waiting(props);
  return html`
    <p class="tock-hint" role="status">${hint}</p>
    <div class="tock-actions">${buttons}</div>
  `;
}
