// The Table tab: who plays, and by which rules.

import { Choice, Confirm, Field, Form, greyedIf, Icon, IconButton } from "../shell/controls.js";
import { Sheet, Stepper, useKeptPlace, Why, withText } from "../shell/controls.js";
import { tr, trc, trn } from "../shell/i18n.js";
import { html, useState } from "../shell/preact.js";
import { Badge, MAX_NAME, usePastNames } from "../shell/seats.js";
import { showError, showNote } from "../shell/toast.js";
import { Decks } from "./decks.js";
import { GiveShields, presets, whyNoShields } from "./easier.js";
import { seating } from "./players.js";
import { SeatShields } from "./shields.js";

const MAX_SEATS = 12;
const MIN_SEATS = 2;
const MOST_OFFERED = 12;

/** @param {string} name */
const lower = (name) => name.trim().toLowerCase();
/** @type {(names: string[], name: string) => boolean} */
const isAmong = (names, name) => names.map(lower).includes(lower(name));

const tooFew = () => tr("A game needs two players.");

/** Why a command that is possible between rounds is not possible now. @param {Boom.View} view */
export const whyNotNow = (view) =>
  ["menu", "rollcall"].includes(view.phase)
    ? tr("The button is in use")
    : tr("wait until the round is over");

/**
 * A name that is `ticked` keeps its place, so that no other slides under the finger.
 * @param {{ names: string[], ticked?: string[], onPick: (name: string) => void }} props
 */
function PastPlayers({ names, ticked = [], onPick }) {
  /** @param {string} name */
  function chip(name) {
    const seated = isAmong(ticked, name);
    return html`
      <button key=${name} type="button" class="button chip" aria-pressed=${seated} onClick=${() => seated || onPick(name)}>
        <${Icon} name=${seated ? "check" : "plus"} /><bdi>${name}</bdi>
      </button>
    `;
  }
  return (
    names.length > 0 &&
    html`<div class="row wrap" role="group" aria-label=${tr("Past players")}>${names.map(chip)}</div>`
  );
}

/**
 * `onName` gets null for a seat left without one. With `keepSpelling`, `name` may give way to
 * another, but not to itself in other capitals.
 * @param {{ taken: string[], title: string, about: string, action: string, name?: string,
 *   keepSpelling?: boolean, onName: (name: string | null) => Promise<boolean>, onClose: () => void,
 *   children?: Children }} props
 */
function AskName({ taken, title, about, action, name = "", keepSpelling, onName, onClose, children }) {
  const [text, setText] = useState(name);
  const typed = text === name ? "" : lower(text);
  const offered = usePastNames().filter((each) => !isAmong(taken, each) && lower(each).startsWith(typed));
  const respelt = text.trim() !== name && lower(text) === lower(name);
  const why = Boolean(keepSpelling) && respelt && tr("Only the owner can change how a name is spelt.");
  /** @param {string} given */
  const give = async (given) => (await onName(given.trim() || null)) && onClose();
  return html`
    <${Sheet} title=${title} about=${about} onClose=${onClose}>
      <${Form} onSubmit=${() => give(text)}>
        <${Field}
          label=${tr("Name")}
          value=${text}
          onText=${setText}
          maxlength=${MAX_NAME}
          autocapitalize="words"
          autofocus
        />
        <${PastPlayers} names=${offered.slice(0, MOST_OFFERED)} onPick=${give} />
        ${children}
        <button class="button primary" ...${greyedIf(why)}>${action}</button>
      <//>
    <//>
  `;
}

/** @param {Boom.View} view */
export function seated(view) {
  const staying = view.players.filter(({ seat }) => !view.left.includes(seat));
  const names = staying.map(({ seat, name }) => (view.unnamed.includes(seat) ? "" : name));
  return [...names, "", ""].slice(0, Math.max(MIN_SEATS, names.length));
}

/**
 * Enter goes on to the next name, and from the last to the button that starts the game.
 * @param {KeyboardEvent & { target: HTMLInputElement }} event
 */
function nextOnEnter(event) {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  const stops = [...(event.target.form?.querySelectorAll("input, .primary") ?? [])];
  const next = stops[stops.indexOf(event.target) + 1];
  if (next instanceof HTMLElement && !event.repeat) next.focus();
}

/** @param {Boom.SheetProps & { onStarted?: () => void }} props */
export function NewGame({ view, send, onClose, onStarted }) {
  const [names, setNames] = useState(() => seated(view));
  /** @type {(index: number, count: number, ...put: string[]) => void} */
  const spliced = (index, count, ...put) =>
    setNames([...names.slice(0, index), ...put, ...names.slice(index + count)]);
  const vacant = names.includes("") ? names.indexOf("") : names.length;
  const offered = usePastNames().slice(0, MOST_OFFERED + view.players.length);
  const adders = useKeptPlace();
  const full = tr("A table has at most {n} seats.", { n: MAX_SEATS });
  /** @param {string} name */
  const seat = (name) => (vacant < MAX_SEATS ? spliced(vacant, 1, name) : showNote(full));
  async function start() {
    if (!(await send("table", { players: names.map((name) => name.trim() || null) }))) return;
    onClose();
    onStarted?.();
  }
  /** @param {string} name @param {number} index */
  const line = (name, index) => html`
    <li class="row">
      <${Badge} seat=${index + 1} />
      <input
        class="field grow"
        aria-label=${tr("Seat {seat}", { seat: index + 1 })}
        placeholder=${tr("Seat {seat}", { seat: index + 1 })}
        autocomplete="off"
        autocapitalize="words"
        maxlength=${MAX_NAME}
        value=${name}
        enterkeyhint="next"
        onKeyDown=${nextOnEnter}
        onInput=${withText((text) => spliced(index, 1, text))}
      />
      <${IconButton}
        icon="up"
        label=${tr("Move seat {seat} up", { seat: index + 1 })}
        ...${greyedIf(index === 0 && tr("Seat 1 is the first already."), () => spliced(index - 1, 2, name, names[index - 1]))}
      />
      <${IconButton}
        icon="minus"
        label=${tr("Remove seat {seat}", { seat: index + 1 })}
        ...${greyedIf(names.length <= MIN_SEATS && tooFew(), () => spliced(index, 1))}
      />
    </li>
  `;
  return html`
    <${Sheet} title=${tr("Who's playing?")} about=${seating(view)} onClose=${onClose}>
      <${Form} onSubmit=${start}>
        <p class="muted">${tr("In the order you sit. Seat 1, by custom the youngest, starts.")}</p>
        <ol class="stack tight">
          ${names.map(line)}
        </ol>
        <div class="stack" ref=${adders}>
          <${PastPlayers} names=${offered} ticked=${names} onPick=${seat} />
          <button
            type="button"
            class="button"
            data-repeats
            ...${greyedIf(names.length >= MAX_SEATS && full, () => spliced(names.length, 0, ""))}
          >
            <${Icon} name="plus" /> ${tr("Add a seat")}
          </button>
        </div>
        <button class="button primary">${tr("Start the game")}</button>
        ${view.played.length > 0 && html`<p class="muted">${tr("You can go back to the current game until the new one has a round.")}</p>`}
      <//>
    <//>
  `;
}

/** @typedef {Boom.SheetProps & { player: Boom.Player }} PlayerProps */

/** @type {(view: Boom.View, seat: number) => string} */
const inSeat = (view, seat) => `${view.number} ${seat} ${view.players[seat - 1]?.name}`;

/** @param {PlayerProps} props */
function Rename({ view, send, player: { seat, name }, onClose }) {
  /** @param {string | null} given */
  const rename = (given) => send("name", { seat, name: given, was: name }, { moment: false });
  const now = view.unnamed.includes(seat) ? "" : name;
  return html`<${AskName}
    taken=${view.players.map((player) => player.name)}
    title=${tr("Seat {seat}", { seat })}
    about=${inSeat(view, seat)}
    action=${tr("Save")}
    name=${now}
    keepSpelling=${view.guest}
    onName=${rename}
    onClose=${onClose}
  />`;
}

/** @param {Boom.SheetProps} props */
const Join = ({ view, send, onClose }) => html`
  <${AskName}
    taken=${seated(view)}
    title=${tr("A latecomer")}
    about=${String(view.number)}
    action=${tr("Join the game")}
    onName=${(/** @type {string | null} */ name) => send("join", name ? { name } : {})}
    onClose=${onClose}
  >
    <p class="muted">
      ${tr("They take the next seat, and start with the table's average of cards.")}
      ${view.left.length > 0 && ` ${tr("Someone who left gets their old seat back.")}`}
    </p>
  <//>
`;

/** @param {PlayerProps} props */
const Leave = ({ view, send, player: { seat, name }, onClose }) => html`
  <${Confirm}
    title=${tr("Is {name} leaving?", { name })}
    action=${tr("Leave the game")}
    about=${inSeat(view, seat)}
    onConfirm=${() => send("leave", { seat, was: name })}
    onClose=${onClose}
  >
    ${tr("The seat keeps its number and its cards, and can't win unless they come back.")}
  <//>
`;

/** @param {PlayerProps} props */
const Rejoin = ({ view, send, player: { seat, name }, onClose }) => html`
  <${Confirm}
    title=${tr("Is {name} back?", { name })}
    action=${tr("Back in the game")}
    about=${inSeat(view, seat)}
    onConfirm=${() => send("rejoin", { seat, was: name })}
    onClose=${onClose}
  >
    ${tr("If they have missed a round, their cards are made up to the table's average.")}
  <//>
`;

const named = Object.entries;
/** @type {(yes: string, no: string) => ChoiceOption[]} */
const either = (yes, no) => [
  [true, yes],
  [false, no],
];

/** @typedef {[key: keyof Boom.Settings, label: string, options: ChoiceOption[]]} Rule */
/** @returns {Rule[]} */
const houseRules = () => [
  [
    "loser",
    tr("Who lost"),
    named({ tap: tr("Say at the bang"), pass: tr("Press to pass"), off: tr("No scores") }),
  ],
  [
    "cards",
    tr("Cards"),
    named({ auto: tr("Dealt if seen"), dealt: tr("Always dealt"), own: tr("Our own box") }),
  ],
  [
    "die",
    tr("Die"),
    named({ classic: tr("Classic"), piatnik: tr("Piatnik"), none: trc("die", "None") }),
  ],
  [
    "words",
    tr("Words count by"),
    named({
      sound: trc("words count by", "Sound"),
      spelling: trc("words count by", "Spelling"),
      either: trc("words count by", "Either"),
    }),
  ],
  [
    "plurals",
    tr("The plural of a word already said"),
    either(trc("a plural", "Counts"), trc("a plural", "Doesn't count")),
  ],
  ["proper_nouns", tr("Names and places"), either(trc("names", "Count"), trc("names", "Don't count"))],
  ["avoid_last_game", tr("The last game's cards"), either(tr("Stay out"), tr("May come again"))],
  ["bang", tr("Bang"), named({ loud: trc("bang", "Loud"), soft: trc("bang", "Soft") })],
];

const USUAL_FUSE = [20, 90];
const MAX_FUSE = 3600;

/**
 * The view has no range while a fuse burns, or if the range is under a second wide.
 * @param {{ range: number[] | null, disabled: boolean, onChange: (range: number[]) => unknown }} props
 */
function Fuse({ range, disabled, onChange }) {
  if (!range) {
    return html`
      <p class="muted">${tr("The fuse is a secret.")}</p>
      ${!disabled && html`<button class="button" onClick=${() => onChange(USUAL_FUSE)}>${tr("Choose a new fuse")}</button>`}
    `;
  }
  const [shortest, longest] = range;
  const both = { step: 5, unit: tr("seconds"), disabled };
  /** @param {number} seconds */
  const setShortest = (seconds) => onChange([seconds, Math.max(seconds + 1, longest)]);
  /** @param {number} seconds */
  const setLongest = (seconds) => onChange([Math.min(seconds - 1, shortest), seconds]);
  return html`
    <${Stepper}
      label=${tr("Shortest fuse")}
      value=${shortest}
      min=${1}
      max=${MAX_FUSE - 1}
      ...${both}
      onChange=${setShortest}
    />
    <${Stepper}
      label=${tr("Longest fuse")}
      value=${longest}
      min=${2}
      max=${MAX_FUSE}
      ...${both}
      onChange=${setLongest}
    />
  `;
}

/**
 * Each change is sent as soon as it is made.
 * @param {Boom.Props} props
 */
function Rules({ view, send }) {
  const { settings } = view;
  const disabled = !view.can.includes("settings");
  /** @type {(key: keyof Boom.Settings) => (value: unknown) => unknown} */
  const set = (key) => (value) => send("settings", { [key]: value }, { moment: false });
  /** @param {number} rounds */
  function setRounds(rounds) {
    const played = view.played.length;
    const underWay = view.phase !== "over" && !view.playoff && settings.rounds > played;
    if (!underWay || rounds > played) return set("rounds")(rounds);
    showError(
      trn(
        "This game has had {n} round, so it needs at least {least}.",
        "This game has had {n} rounds, so it needs at least {least}.",
        played,
        { least: played + 1 },
      ),
    );
    return false;
  }
  /** @param {Rule} rule */
  const choice = ([key, label, options]) => html`
    <${Choice}
      key=${key}
      label=${label}
      value=${settings[key]}
      options=${options}
      disabled=${disabled}
      onChange=${set(key)}
    />
  `;
  return html`
    <section class="panel stack">
      <h2>${tr("Rules")}</h2>
      <${Why} text=${disabled && tr("Rules can change between rounds.")} />
      ${choice(["preset", tr("Preset"), presets()])}
      <${Fuse} range=${settings.fuse} disabled=${disabled} onChange=${set("fuse")} />
      <${Stepper}
        label=${tr("Rounds")}
        value=${settings.rounds}
        min=${1}
        max=${110}
        disabled=${disabled}
        onChange=${setRounds}
      />
      ${
        view.scoring &&
        settings.rounds !== view.rounds &&
        html`<p class="muted">${tr("From the next game. This one has {n}.", { n: view.rounds })}</p>`
      }
      <${Decks} view=${view} send=${send} />
      <details>
        <summary>${tr("House rules")}</summary>
        <div class="stack">${houseRules().map(choice)}</div>
      </details>
    </section>
  `;
}

/**
 * Why nobody can join, leave or come back now, if that is so.
 * @param {Boom.View} view
 * @param {string} type
 */
function whyNot(view, type) {
  if (view.can.includes(type)) return false;
  if (!view.can.includes("settings")) return whyNotNow(view);
  if (!view.can.includes("light")) return tr("The game is over. Start a rematch or a new game first.");
  return view.playoff ? tr("Nobody can join or leave during a play-off.") : tooFew();
}

/** @param {TabProps<Boom.View>} props */
export function Setup({ view, send, onChosen }) {
  /** @typedef {{ Sheet: Component<PlayerProps & { onStarted: () => void }>, player?: Boom.Player }} Opened */
  const [open, setOpen] = useState(/** @type {Opened | null} */ (null));
  /** @param {Opened["Sheet"]} Sheet @param {Boom.Player} [player] */
  const opens = (Sheet, player) => () => setOpen({ Sheet, player });
  /** @param {Boom.Player} player */
  const line = (player) => {
    const { name } = player;
    const left = view.left.includes(player.seat);
    return html`
      <li key=${player.seat} class="row">
        <${Badge} seat=${player.seat} />
        <b class="grow"><bdi>${name}</bdi> <${SeatShields} view=${view} seat=${player.seat} />${left && html` <small>${trc("under a name", "left")}</small>`}</b>
        <${IconButton}
          icon="pencil"
          label=${tr("Rename {name}", { name })}
          onClick=${opens(Rename, player)}
        />
        <${IconButton}
          icon=${left ? "plus" : "leave"}
          label=${left ? tr("{name} comes back", { name }) : tr("{name} leaves", { name })}
          ...${greyedIf(whyNot(view, left ? "rejoin" : "leave"), opens(left ? Rejoin : Leave, player))}
        />
      </li>
    `;
  };
  const seats = view.players.length;
  return html`
    <div class="columns">
      <section class="panel stack">
        <h2>${tr("Players")}</h2>
        ${
          seats
            ? html`<ol class="stack tight">
                ${view.players.map(line)}
              </ol>`
            : html`<p class="muted">${tr("Nobody is seated, so the bomb is a plain timer.")}</p>`
        }
        <div class="row even wrap">
          ${
            seats > 0 &&
            seats < MAX_SEATS &&
            html`<button class="button" ...${greyedIf(whyNot(view, "join"), opens(Join))}>
              <${Icon} name="plus" /> ${tr("Latecomer")}
            </button>`
          }
          ${
            view.scoring &&
            html`<button class="button" ...${greyedIf(whyNoShields(view), opens(GiveShields))}>
              <${Icon} name="shield" /> ${tr("Shields")}
            </button>`
          }
          <button class="button primary" ...${greyedIf(whyNot(view, "table"), opens(NewGame))}>
            ${tr("New game")}
          </button>
        </div>
      </section>
      <${Rules} view=${view} send=${send} />
    </div>
    ${open && html`<${open.Sheet} view=${view} send=${send} player=${open.player} onStarted=${onChosen} onClose=${() => setOpen(null)} />`}
  `;
}
