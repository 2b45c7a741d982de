// What the mouse, a finger and the keyboard do in a live pane.

import { vector } from "./maths.js";
import { withClassMoved, withoutPoint, withPoint, withPointAt } from "./state.js";

/** @import {Painter} from "./drawing.js" */
/** @import {Lesson, State} from "./state.js" */
/** @import {Vector} from "./types.js" */

/**
 * @typedef {object} Pointing What the panes of one slide share.
 * @property {string} tool "point", "erase" or "probe".
 * @property {Vector | null} at Where the student points, in the data's units.
 * @property {Painter | null} hovered The pane under the mouse, which needs no crosshair.
 * @property {number} lifted The index of the point that is being dragged, or -1.
 * @property {() => void} changed Asks for a new frame.
 */

/**
 * @typedef {object} Grip A point or a whole class, as it was when it was picked up.
 * @property {State} state
 * @property {number} index Of the point, or -1 for the class.
 * @property {number} label
 * @property {Vector} place
 */

// How far a press may miss a marker, and how far a click may slip, in CSS pixels.
const MOUSE = { slack: 4, slip: 3 };
const FINGER = { slack: 14, slip: 9 };
const KEY_STEP = 6; // in the slide's points
const SWIPE_LENGTH = 50;
/** @type {Record<string, Vector>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Gestures {
  /**
   * @param {HTMLElement} element @param {Painter} painter
   * @param {Lesson} lesson @param {Pointing} pointing
   */
  constructor(element, painter, lesson, pointing) {
    this.element = element;
    this.painter = painter;
    this.view = painter.view;
    this.lesson = lesson;
    this.pointing = pointing;
    /** @type {{event: PointerEvent, at: Vector, grip: Grip | null, moved: boolean} | null} */
    this.press = null;
    /** @type {{at: Vector, grip: Grip, last: State} | null} What the arrow keys are dragging. */
    this.carried = null;
    this.visited = -1;

    element.addEventListener("pointerdown", (event) => this.onPress(event));
    element.addEventListener("pointermove", (event) => this.onMove(event));
    element.addEventListener("pointerup", (event) => this.onRelease(event));
    element.addEventListener("pointercancel", () => this.cancel());
    element.addEventListener("pointerleave", (event) => {
      if (event.pointerType === "mouse") this.pointAt(null);
    });
    // A finger scrolls the page, unless it has picked something up or is probing.
    element.addEventListener("touchstart", (event) => this.isBusy && event.preventDefault(), {
      passive: false,
    });
    // A click must not take the focus, or the arrow keys would stop turning the slides.
    element.addEventListener("mousedown", (event) => event.preventDefault());
    element.addEventListener("contextmenu", (event) => event.preventDefault());
    element.addEventListener("keydown", (event) => this.onKey(event));
    element.addEventListener("focus", () => this.pointAt(pointing.at ?? this.view.centre));
    element.addEventListener("blur", () => this.pointAt(null));
  }

  get isBusy() {
    return Boolean(this.press && (this.press.grip || this.pointing.tool === "probe"));
  }

  /** @param {PointerEvent} event */
  isSecondFinger({ pointerType, isPrimary }) {
    return this.press !== null && pointerType === "touch" && !isPrimary;
  }

  /** @param {PointerEvent} event */
  onPress(event) {
    if (this.isSecondFinger(event)) return;
    const { tool } = this.pointing;
    const [at, slack] = [this.placeOf(event), this.slackOf(event)];
    this.pointAt(at, event);
    if (event.button === 2) this.erase(at, slack);
    if (event.button !== 0) return;
    const grip = tool === "point" ? this.gripAt(at, slack, event.shiftKey) : null;
    this.press = { event, at, grip, moved: false };
    // Only a real pointer can be captured, not one that a surrounding page imitates.
    if (event.isTrusted) this.element.setPointerCapture(event.pointerId);
    if (this.isBusy) event.stopPropagation(); // it is not the start of a swipe
  }

  /** @param {PointerEvent} event */
  onMove(event) {
    if (this.isSecondFinger(event)) return;
    const { press } = this;
    const at = this.placeOf(event);
    if (press) {
      const { clientX, clientY, pointerType } = press.event;
      const { slip } = pointerType === "touch" ? FINGER : MOUSE;
      press.moved ||= Math.hypot(event.clientX - clientX, event.clientY - clientY) > slip;
      if (press.grip && press.moved) this.carry(press.grip, press.at, at);
    } else {
      const grabs = this.pointing.tool === "point" && this.gripAt(at, this.slackOf(event), false);
      this.element.style.cursor = grabs ? "grab" : "";
    }
    this.pointAt(at, event);
  }

  /** @param {PointerEvent} event */
  onRelease(event) {
    const { press } = this;
    if (!press || this.isSecondFinger(event)) return;
    this.drop();
    if (!press.moved && !press.grip) this.click(press.at, this.slackOf(event));
  }

  cancel() {
    if (this.press?.grip) this.lesson.state = this.press.grip.state;
    this.drop();
  }

  drop() {
    this.press = null;
    this.pointing.lifted = -1;
    this.pointing.changed();
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const { key } = event;
    const at = this.pointing.at ?? this.view.centre;
    if (event.ctrlKey || event.altKey || event.metaKey) return;
    if (key in ARROWS) this.step(at, ARROWS[key], event.shiftKey);
    else if (key === "Enter") this.click(at, KEY_STEP);
    else if (key === "Delete" || key === "Backspace") this.erase(at, KEY_STEP);
    else if (key.toLowerCase() === "n") this.visit(event.shiftKey ? -1 : 1);
    else if (key === "Escape") this.element.blur();
    else return;
    event.preventDefault();
  }

  /** @param {Vector} from @param {Vector} direction @param {boolean} drags */
  step(from, direction, drags) {
    const start = this.view.toPlot(...from);
    const to = this.inView(vector((j) => start[j] + KEY_STEP * direction[j]));
    // The grip lasts from one key to the next, or a passing point would be picked up instead.
    const held = this.carried?.last === this.lesson.state ? this.carried : null;
    const grip = drags ? (held?.grip ?? this.gripAt(from, KEY_STEP, false)) : null;
    this.pointAt(to);
    if (!grip) return;
    const at = held?.at ?? from;
    this.carry(grip, at, to);
    this.pointing.lifted = -1;
    this.carried = { at, grip, last: this.lesson.state };
  }

  /**
   * Move the crosshair to the next mean or point in view.
   * @param {number} direction
   */
  visit(direction) {
    const places = [...this.means(), ...this.points()]
      .map(({ place }) => place)
      .filter((place) => this.view.holds(this.view.toPlot(...place)));
    if (!places.length) return;
    this.visited = (Math.max(this.visited + direction, -1) + places.length) % places.length;
    this.pointAt(places[this.visited]);
  }

  /** @param {Vector} at @param {number} slack */
  click(at, slack) {
    const { lesson, pointing } = this;
    if (pointing.tool === "erase") this.erase(at, slack);
    if (pointing.tool === "point" && this.painter.layers.points) {
      this.edit(withPoint(lesson.state, this.snapped(at), lesson.active));
    }
  }

  /** @param {Vector} at @param {number} slack */
  erase(at, slack) {
    const point = this.nearest(this.points(), at, slack);
    if (point) this.edit(withoutPoint(this.lesson.state, point.index));
  }

  /** @param {Grip} grip @param {Vector} from @param {Vector} to */
  carry({ state, index, label, place }, from, to) {
    const shift = vector((j) => to[j] - from[j]);
    this.pointing.lifted = index;
    if (index < 0) this.edit(withClassMoved(state, label, this.snapped(shift)));
    else this.edit(withPointAt(state, index, this.snapped(vector((j) => place[j] + shift[j]))));
  }

  /** @param {State} state */
  edit(state) {
    this.lesson.state = state;
    this.pointing.changed();
  }

  /** @param {Vector | null} at @param {PointerEvent} [event] */
  pointAt(at, event) {
    this.pointing.at = at;
    this.pointing.hovered = event?.pointerType === "mouse" ? this.painter : null;
    this.carried = null;
    this.pointing.changed();
  }

  /**
   * Return what a press here picks up. In a crowd some point is always near a mean, so the mean
   * has a head start.
   * @param {Vector} at @param {number} slack @param {boolean} wholeClass @returns {Grip | null}
   */
  gripAt(at, slack, wholeClass) {
    const mean = this.nearest(this.means(), at, slack);
    const point = this.nearest(this.points(), at, slack);
    const chosen = mean && (!point || mean.distance < point.distance + slack / 2) ? mean : point;
    if (!chosen) return null;
    const { index, label, place } = chosen;
    return { state: this.lesson.state, index: wholeClass && label >= 0 ? -1 : index, label, place };
  }

  means() {
    const { layers, look } = this.painter;
    return this.lesson.outcome.training.classes.flatMap(({ count, mean }, label) => {
      const { size } = look.classes[label].mean[0];
      return layers.means && count ? [{ index: -1, label, place: mean, size }] : [];
    });
  }

  points() {
    const { layers, points } = this.painter;
    return (layers.points ? this.lesson.state.points : []).map((point, index) => {
      const place = /** @type {Vector} */ ([point.x, point.y]);
      return { index, label: point.label, place, size: points.markerOf(point).size };
    });
  }

  /** @param {ReturnType<Gestures["points"]>} markers @param {Vector} at @param {number} slack */
  nearest(markers, at, slack) {
    const [x, y] = this.view.toPlot(...at);
    let best = null;
    for (const marker of markers) {
      const [p, q] = this.view.toPlot(...marker.place);
      const distance = Math.hypot(p - x, q - y);
      // Of coinciding markers the last is on top.
      if (distance <= marker.size / 2 + slack && (!best || distance <= best.distance)) {
        best = { ...marker, distance };
      }
    }
    return best;
  }

  /** @param {PointerEvent} event */
  placeOf({ clientX, clientY }) {
    const { left, top, width, height } = this.element.getBoundingClientRect();
    const { size } = this.view;
    return this.inView([
      ((clientX - left) / width) * size[0],
      ((clientY - top) / height) * size[1],
    ]);
  }

  /** @param {PointerEvent} event */
  slackOf({ pointerType }) {
    const { slack } = pointerType === "touch" ? FINGER : MOUSE;
    return (slack * this.view.size[0]) / this.element.clientWidth;
  }

  /**
   * Convert to the data's units. The view cannot be moved, so nothing is carried out of it.
   * @param {Vector} place
   */
  inView(place) {
    return this.view.toData(vector((j) => Math.min(Math.max(place[j], 0), this.view.size[j])));
  }

  /** @param {Vector} place */
  snapped(place) {
    const { grid } = this.lesson.study;
    if (!grid) return place;
    const steps = vector((j) => Math.round(place[j] / grid));
    return vector((j) => (grid >= 1 ? steps[j] * grid : steps[j] / Math.round(1 / grid)));
  }
}

/**
 * Call `turn` with 1 or -1 when a finger swipes left or right across the element.
 * @type {(element: HTMLElement, turn: (direction: number) => void) => void}
 */
export function onSwipe(element, turn) {
  /** @type {PointerEvent | null} */
  let start = null;
  element.addEventListener("pointerdown", (event) => {
    start = event.pointerType !== "mouse" && event.isPrimary ? event : null;
  });
  element.addEventListener("pointercancel", () => {
    start = null;
  });
  element.addEventListener("pointerup", ({ clientX, clientY }) => {
    const [across, down] = start ? [clientX - start.clientX, clientY - start.clientY] : [0, 0];
    start = null;
    if (Math.abs(across) > Math.max(SWIPE_LENGTH, 2 * Math.abs(down))) turn(-Math.sign(across));
  });
  // On a magnified page, a finger has to pan sideways instead.
  visualViewport?.addEventListener("resize", () => {
    element.classList.toggle("magnified", (visualViewport?.scale ?? 1) > 1.05);
  });
}
