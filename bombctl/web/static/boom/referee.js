// A disputed word, and what the referee makes of it.

import { Choice, Field, Form, Icon, IconButton, Sheet } from "../shell/controls.js";
import { later, tr, translated } from "../shell/i18n.js";
import { html, useState } from "../shell/preact.js";
import { around } from "../shell/text.js";
import { FACES } from "./cards.js";

const STAMPS = { valid: "check", invalid: "close", unsure: "question" };

/**
 * The cards that a word may have been said for, the likeliest first. Each has the arguments that
 * `judge` takes for it, or null if it came from the table's own box, and its round's language.
 * @param {Boom.View} view
 */
export function cardsInQuestion(view) {
  const { last_card: last, card, face, place } = view;
  /** @param {string} label @param {NonNullable<Boom.View["last_card"]>} dealt */
  const choice = (label, dealt) => ({
    label: translated(label, { card: dealt.place ? dealt.card.toUpperCase() : dealt.card }),
    args: dealt.place ? dealt : { theme: dealt.card },
  });
  const shown = card
    ? choice(later("Next: {card}"), { card, face, place })
    : { label: tr("Another"), args: null };
  const now = { ...shown, language: view.card_language };
  if (!last) return [now];
  return [{ ...choice(later("Last round: {card}"), last), language: view.last_card_language }, now];
}

/**
 * The words that the referee has let stand this round. Each counts as said until it is unticked.
 * @param {{ words: string[], unticked: string[], onChange: (unticked: string[]) => void }} props
 */
function Said({ words, unticked, onChange }) {
  /** @param {string} word */
  function chip(word) {
    const ticked = !unticked.includes(word);
    const toggle = () => onChange(ticked ? [...unticked, word] : unticked.filter((each) => each !== word));
    return html`<button key=${word} type="button" class="button chip" aria-pressed=${ticked} onClick=${toggle}>
      <${Icon} name=${ticked ? "check" : "plus"} /><bdi>${word}</bdi>
    </button>`;
  }
  return html`
    <fieldset class="choice">
      <legend>${tr("Already said this round")}</legend>
      <div>${words.map(chip)}</div>
    </fieldset>
  `;
}

/**
 * The game may go on behind the sheet, so it keeps the cards and words that it was opened with.
 * @param {Boom.SheetProps} props
 */
export function Dispute({ view, send, onClose }) {
  const [cards] = useState(() => cardsInQuestion(view));
  const [{ judged, scene: { card: shown } }] = useState(view);
  const [which, setWhich] = useState(0);
  const [own, setOwn] = useState({
    card: view.verdict?.card ?? "",
    face: view.verdict?.face ?? "boom",
  });
  const { args: dealt, language } = cards[which];
  const against = dealt ?? (own.card.trim() ? own : {});
  const options = cards.map(({ label }, index) => [index, label]);
  const [word, setWord] = useState("");
  const [earlier, setEarlier] = useState("");
  const [unticked, setUnticked] = useState(/** @type {string[]} */ ([]));
  // They were said for the first card, which is that of the last fuse.
  const offered = which === 0 ? judged : [];
  async function ask() {
    const typed = earlier.split(",").map((each) => each.trim());
    const said = [...typed.filter(Boolean), ...offered.filter((each) => !unticked.includes(each))];
    const question = { word: word.trim(), said, language, ...against };
    if (await send("judge", question, { moment: false })) onClose();
  }
  const plain = { autocapitalize: "none", spellcheck: false, enterkeyhint: "go" };
  return html`
    <${Sheet} title=${tr("Dispute a word")} onClose=${onClose}>
      <${Form} onSubmit=${ask}>
        ${cards.length === 1 && shown && html`<p class="in-question"><b>${shown.text}</b> ${shown.rule} <small>${shown.cue}</small></p>`}
        <${Field}
          label=${tr("The word")}
          value=${word}
          onText=${setWord}
          maxlength="60"
          required
          autofocus
          ...${plain}
        />
        <${Field}
          label=${tr("It clashes with (optional)")}
          placeholder=${tr("A word already said")}
          value=${earlier}
          onText=${setEarlier}
          ...${plain}
        />
        ${offered.length > 0 && html`<${Said} words=${offered} unticked=${unticked} onChange=${setUnticked} />`}
        ${cards.length > 1 && html`<${Choice} label=${tr("Card")} value=${which} options=${options} onChange=${setWhich} />`}
        ${
          !dealt &&
          view.settings.deck !== "themes" &&
          html`<${Field}
              label=${tr("Your card's letters (optional)")}
              value=${own.card}
              onText=${(/** @type {string} */ card) => setOwn({ ...own, card })}
              ...${plain}
            />
            <${Choice}
              label=${tr("The die shows")}
              value=${own.face}
              options=${Object.entries(FACES).map(([face, name]) => [face, translated(name)])}
              onChange=${(/** @type {string} */ face) => setOwn({ ...own, face })}
            />`
        }
        <button class="button primary"><${Icon} name="scales" /> ${tr("Ask the referee")}</button>
        <p class="muted">${tr("The referee advises and the table decides. No score changes.")}</p>
      <//>
    <//>
  `;
}

/** @param {{ view: Boom.View, hidden: boolean, onClose?: () => void }} props */
export function Verdict({ view: { verdict, scene }, hidden, onClose }) {
  const said = scene.asides.verdict;
  if (hidden || !verdict || !said) return html`<div class="ruling" role="status"></div>`;
  const [before, word, after] = around(said.lead, verdict.word);
  return html`
    <div class="ruling" role="status">
      <div
        class="verdict ${verdict.verdict}"
        key=${verdict.number}
        style=${{ "--length": verdict.why.length + verdict.word.length }}
      >
        <span class="stamp"><${Icon} name=${STAMPS[verdict.verdict]} /></span>
        <p class="grow"><b>${before}<bdi>${word}</bdi>${after}</b> <span>${said.text}</span></p>
        ${onClose && html`<${IconButton} icon="close" label=${tr("Hide the verdict")} onClick=${onClose} />`}
      </div>
    </div>
  `;
}
