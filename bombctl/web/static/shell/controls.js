// Controls that every game's screens share.

import { underWay } from "./api.js";
import { tr } from "./i18n.js";
import { Icon } from "./icons.js";
import { useBack } from "./navigation.js";
import { html, useEffect, useId, useLayoutEffect, useRef, useState } from "./preact.js";
import { sentence } from "./text.js";
import { showError, showNote, Toast } from "./toast.js";

export { Icon };

/** @type {(use: (text: string) => void) => (event: FieldEvent) => void} */
export const withText = (use) => (event) => use(event.target.value);

/**
 * A button's attributes. While there is a reason, the button is grey, and a tap on it tells why.
 * @param {string | false} why
 * @param {() => unknown} [onClick]
 */
export function greyedIf(why, onClick) {
  if (!why) return { onClick };
  /** @param {Event} event */
  const tell = (event) => {
    event.preventDefault();
    showNote(why);
  };
  return { "aria-disabled": true, title: sentence(why), onClick: tell };
}

/** Why the fields beside it are grey, if they are. @param {{ text: string | false }} props */
export const Why = ({ text }) => text && html`<p class="why">${sentence(text)}</p>`;

/** @param {{ icon: string, label: string } & Attributes} props */
export const IconButton = ({ icon, label, ...rest }) => html`
  <button type="button" class="button round" aria-label=${label} title=${label} ...${rest}>
    <${Icon} name=${icon} />
  </button>
`;

/** @param {{ onClose: () => void }} props */
const Changed = ({ onClose }) => html`
  <p role="alert">${tr("The game has moved on since you opened this. Close it and look again.")}</p>
  <button class="button primary" onClick=${onClose}>${tr("OK")}</button>
`;

/** @param {Event} event */
function swallow(event) {
  event.preventDefault();
  event.stopPropagation();
}

/**
 * A modal dialog, open for as long as it is rendered. `about` names the person or round that it
 * acts on, as the view has them now. Once that changes, the sheet says so and can only be closed.
 * @param {{ title: string, about?: string, onClose: () => void, children: Children }} props
 */
export function Sheet({ title, about, onClose, children }) {
  const changed = useRef(about).current !== about;
  // The sheet's own command may be the cause, and then the sheet is about to close.
  const busy = underWay.use() !== null;
  const stale = changed && !busy;
  /** @type {import("preact").RefObject<HTMLDialogElement>} */
  const dialog = useRef(null);
  const id = useId();
  useBack(onClose);
  useLayoutEffect(() => {
    const opener = document.activeElement;
    const element = dialog.current;
    showError(null);
    element?.showModal();
    return () => {
      element?.close();
      if (opener instanceof HTMLElement) opener.focus({ preventScroll: true });
    };
  }, []);
  // A drag that selects text may end on the backdrop, and must not close the sheet.
  const pressed = useRef(false);
  /** @param {Event} event */
  const press = ({ target }) => (pressed.current = target === dialog.current);
  /** @param {Event} event */
  const outside = ({ target }) => target === dialog.current && pressed.current && onClose();
  return html`
    <dialog
      class="sheet"
      ref=${dialog}
      aria-labelledby=${id}
      onCancel=${onClose}
      onPointerDown=${press}
      onClick=${outside}
    >
      <div class="stack" onClickCapture=${changed && busy ? swallow : undefined}>
        <header class="row">
          <h2 class="grow" id=${id}>${stale ? tr("Things have changed") : title}</h2>
          <${IconButton} icon="close" label=${tr("Close")} onClick=${onClose} />
        </header>
        ${stale ? html`<${Changed} onClose=${onClose} />` : children}
      </div>
      <${Toast} />
    </dialog>
  `;
}

/**
 * Stays open if `onConfirm` gives false, so that the reason can be read. `more` follows the text.
 * @param {{ title: string, action: string, about?: string, onConfirm: () => Promise<unknown>,
 *   onClose: () => void, more?: Children, children: Children }} props
 */
export function Confirm({ title, action, about, onConfirm, onClose, more, children }) {
  const confirm = async () => (await onConfirm()) === false || onClose();
  return html`
    <${Sheet} title=${title} about=${about} onClose=${onClose}>
      <p>${children}</p>
      ${more}
      <div class="row even wrap">
        <button class="button" onClick=${onClose}>${tr("Cancel")}</button>
        <button class="button danger" data-final onClick=${confirm}>${action}</button>
      </div>
    <//>
  `;
}

/**
 * Shows a change at once, until the prop has confirmed or refused it.
 * @template Value
 * @param {Value} value
 * @param {(value: Value) => unknown} onChange
 * @returns {[Value, (value: Value) => void]}
 */
export function useDraft(value, onChange) {
  const [draft, setDraft] = useState(/** @type {{ value: Value } | null} */ (null));
  const latest = useRef(draft);
  useEffect(() => {
    if (draft?.value === value) setDraft(null);
  });
  /** @param {Value} next */
  async function change(next) {
    const mine = (latest.current = { value: next });
    const drop = () => latest.current === mine && setDraft(null);
    setDraft(mine);
    (await onChange(next)) === false ? drop() : setTimeout(drop, 1000);
  }
  return [draft ? draft.value : value, change];
}

/**
 * A row of radio buttons.
 * @param {{ label: string, value: unknown, options: ChoiceOption[],
 *   onChange: (value: unknown) => unknown, disabled?: boolean }} props
 */
export function Choice({ label, value, options, onChange, disabled }) {
  const name = useId();
  const [shown, change] = useDraft(value, onChange);
  /** @param {ChoiceOption} option */
  const option = ([each, text, detail]) => html`
    <label key=${each}>
      <input type="radio" name=${name} checked=${each === shown} onChange=${() => change(each)} />
      <span>${text}${detail && html`<small>${detail}</small>`}</span>
    </label>
  `;
  return html`
    <fieldset class="choice ${options[0]?.[2] ? "detailed" : ""}" disabled=${disabled}>
      <legend>${label}</legend>
      <div>${options.map(option)}</div>
    </fieldset>
  `;
}

/**
 * A number, with buttons for less and more.
 * @param {{ label: string, value: number, min: number, max: number, step?: number, unit?: string,
 *   onChange: (value: number) => unknown, disabled?: boolean }} props
 */
export function Stepper({ label, value, min, max, step = 1, unit, onChange, disabled }) {
  const id = useId();
  const [shown, change] = useDraft(value, onChange);
  const [typing, setTyping] = useState(/** @type {string | null} */ (null));
  /** @param {number} next */
  const set = (next) => change(Math.max(min, Math.min(max, next)));
  /** @param {FieldEvent} event */
  const typed = ({ target }) => {
    setTyping(null);
    if (!Number.isNaN(target.valueAsNumber)) set(target.valueAsNumber);
  };
  const less = () => set((Math.ceil(shown / step) - 1) * step);
  const more = () => set((Math.floor(shown / step) + 1) * step);
  const both = { disabled, "data-repeats": true };
  return html`
    <div class="stepper row">
      <label class="grow" for=${id}>${label}${unit && html` <small>${unit}</small>`}</label>
      <${IconButton} icon="minus" label=${tr("{label}: less", { label })} ...${both} onClick=${less} />
      <input
        id=${id}
        type="number"
        inputmode="decimal"
        step="any"
        value=${typing ?? shown}
        disabled=${disabled}
        onInput=${withText(setTyping)}
        onChange=${typed}
      />
      <${IconButton} icon="plus" label=${tr("{label}: more", { label })} ...${both} onClick=${more} />
    </div>
  `;
}

/** @param {{ label: string, onText: (text: string) => void } & Attributes} props */
export const Field = ({ label, onText, ...rest }) => html`
  <label class="labelled">
    <span>${label}</span>
    <input
      class="field"
      autocomplete="off"
      onInput=${withText(onText)}
      ...${rest}
    />
  </label>
`;

/** @param {{ onSubmit: () => void, children: Children }} props */
export function Form({ onSubmit, children }) {
  /** @param {Event} event */
  const submit = (event) => {
    event.preventDefault();
    onSubmit();
  };
  return html`<form class="stack" onSubmit=${submit}>${children}</form>`;
}

/**
 * A ref for something in a sheet that grows above it. The sheet scrolls by as much as it grows, so
 * that the thing stays under the finger.
 */
export function useKeptPlace() {
  /** @type {import("preact").RefObject<HTMLElement>} */
  const kept = useRef(null);
  const top = kept.current?.getBoundingClientRect().top;
  useLayoutEffect(() => {
    const element = kept.current;
    if (!element || top === undefined) return;
    element.closest("dialog")?.scrollBy(0, element.getBoundingClientRect().top - top);
  });
  return kept;
}

/**
 * A ref for an area whose buttons come and go. When the focused one goes, the focus moves to the
 * first `preferred` selector that matches, or else to the area, so a keyboard keeps its place.
 * @param {{ preferred?: string[], step?: string }} options At each new `step`, the area also takes
 *   the focus if nothing has it.
 */
export function useKeptFocus({ preferred = [], step }) {
  /** @type {import("preact").RefObject<HTMLElement>} */
  const area = useRef(null);
  const hadFocus = area.current?.contains(document.activeElement);
  function refocus() {
    if (document.activeElement !== document.body) return;
    const found = preferred.map((selector) => area.current?.querySelector(selector));
    const next = found.find((each) => each instanceof HTMLElement) ?? area.current;
    next?.focus({ preventScroll: true });
  }
  useLayoutEffect(() => {
    if (hadFocus) refocus();
  });
  useEffect(() => {
    if (step) refocus();
  }, [step]);
  return area;
}
