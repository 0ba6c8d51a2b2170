// The guard against touches that were not meant. For half a second it ignores a second tap on the
// same spot, and a touch on a control that has appeared, changed its words or moved under the
// finger. An ignored touch never makes that wait longer. The guard watches the whole page, so no
// control has to ask for it. Keys are never ignored.

import { holds, keepClearOf, putBack } from "./clearance.js";
import { wantsStillness } from "./device.js";
import { aroundEachDraw } from "./preact.js";

/** How long a person needs to notice a change and hold their finger back. */
const WAIT_MS = 500;
/** How long a finger may stay over the spot that it has tapped. */
const LINGER_MS = 3000;
/** Two taps this near each other are on the same spot. */
const FINGER_PX = 32;
const CONTROLS = "button, a[href], input, textarea, label, summary, dialog";
/** A second tap is meant on a stepper's plus, and in a field or a link, where it selects a word. */
const REPEATS = "[data-repeats], .field, [type=number], code";

/** @typedef {Spot & { at: number }} Tap */
/** @typedef {{ until: number, covers: (spot: Spot) => boolean }} Wait */

/** @type {WeakMap<Element, Wait[]>} */
const waits = new WeakMap();
/** @type {Tap | null} */
let press = null;
/**
 * The last tap that counted, with its control if that takes quick taps.
 * @type {(Tap & { repeats: Element | null }) | null}
 */
let lastTap = null;

/** A label and the field in it are one control. @param {Element} target */
const controlOf = (target) => target.closest("label") ?? target.closest(CONTROLS);

/** @param {Element} control @param {Wait["covers"]} covers */
function wait(control, covers) {
  const now = performance.now();
  const running = waits.get(control)?.filter(({ until }) => until > now) ?? [];
  waits.set(control, [...running, { until: now + WAIT_MS, covers }]);
}

/** @param {Element} target @param {Tap} tap */
function isEarly(target, tap) {
  const control = controlOf(target);
  if (control && waits.get(control)?.some(({ until, covers }) => tap.at < until && covers(tap))) return true;
  if (!lastTap || tap.at - lastTap.at >= WAIT_MS || lastTap.repeats?.contains(target)) return false;
  return Math.hypot(tap.x - lastTap.x, tap.y - lastTap.y) < FINGER_PX;
}

/** A new control is pale at first, and has its full colour when its wait ends. @param {Element} control */
function fadeIn(control) {
  if (wantsStillness() || control.matches("dialog, label *")) return;
  control.animate({ filter: ["opacity(0.35)", "opacity(1)"] }, { duration: WAIT_MS, easing: "ease-in" });
}

/** A control that ignores a tap has a dotted ring for a moment. @param {Element} control */
function showIgnored(control) {
  const ring = { outline: "4px dotted #ffcd42", outlineOffset: "2px" };
  if (!control.matches("dialog")) control.animate([ring, ring], { id: "ignored", duration: 300 });
}

/** Each control's words and place. An open sheet hides every control behind it. */
function lookAtControls() {
  const sheet = [...document.querySelectorAll("dialog[open]")].pop();
  const controls = [...(sheet ?? document).querySelectorAll(CONTROLS), ...(sheet ? [sheet] : [])];
  /** @param {Element} each */
  const wordsOf = (each) =>
    each.getAttribute("aria-label") ?? each.getAttribute("aria-labelledby") ?? each.textContent;
  return new Map(
    controls.map((each) => [each, { words: wordsOf(each), box: each.getBoundingClientRect() }]),
  );
}

/** @param {() => void} draw */
function watch(draw) {
  const before = lookAtControls();
  draw();
  const after = lookAtControls();
  const controls = [...after.keys()];
  /** Where a control was, unless it is new or has new words. @param {Element} control */
  const oldBox = (control) =>
    before.get(control)?.words === after.get(control)?.words ? before.get(control)?.box : undefined;
  controls.filter((control) => !oldBox(control)).forEach(putBack);
  if (lastTap && performance.now() - lastTap.at < LINGER_MS) keepClearOf(lastTap, controls, oldBox);
  for (const control of controls) {
    const [was, box] = [oldBox(control), control.getBoundingClientRect()];
    if (!was) {
      wait(control, () => true);
      fadeIn(control);
    } else if (was.x !== box.x || was.y !== box.y) {
      wait(control, (spot) => !holds(was, spot));
    }
  }
}

/**
 * A press moves the focus and a slider before it becomes a click.
 * @param {Event} event
 */
function holdBack(event) {
  const { type, target } = event;
  if (!press || !(target instanceof Element) || !isEarly(target, press)) return;
  // Any other touch may be the start of a scroll.
  if (type === "mousedown" || target.matches("[type=range]")) event.preventDefault();
}

/**
 * A click is judged by the time of its press, so a control that changed while it was held ignores it.
 * @param {MouseEvent} event
 */
function onClick(event) {
  const [tap, { target }] = [press, event];
  press = null;
  // A key's click has a count of 0. The click that a label passes to its field has no press.
  if (!tap || !(target instanceof Element) || event.detail === 0) return;
  const control = controlOf(target);
  // A phone gives a near miss to the nearest control, but what cannot be undone has to be hit.
  const missed = control?.matches("[data-final]") && !holds(control.getBoundingClientRect(), tap);
  if (missed || isEarly(target, tap)) {
    event.preventDefault();
    event.stopImmediatePropagation();
    if (control) showIgnored(control);
  } else {
    lastTap = { ...tap, at: performance.now(), repeats: target.closest(REPEATS) };
  }
}

/** @param {PointerEvent} event */
function onPress({ clientX: x, clientY: y }) {
  press = { at: performance.now(), x, y };
}

export function guardTouches() {
  const first = { capture: true, passive: false };
  aroundEachDraw(watch);
  addEventListener("pointerdown", onPress, first);
  addEventListener("pointercancel", () => (press = null), first);
  addEventListener("touchstart", holdBack, first);
  addEventListener("mousedown", holdBack, first);
  addEventListener("click", onClick, first);
}
