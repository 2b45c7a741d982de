// The page itself: moving through the slides, and the controls and readings of a live one.

import { Painter, PointLayer, Stamps, View } from "./drawing.js";
import { Gestures, onSwipe } from "./gestures.js";
import { scoresAt, softmax } from "./maths.js";
import { decimal, Lesson, withPrior } from "./state.js";

/** @import {Pointing} from "./gestures.js" */
/** @import {Deck, Layers, Layout, Look, Plot, Slide} from "./types.js" */

const REST_MS = 150; // after which a draft of the heatmap is made sharp
const PHONE_WIDTH = 640;
const FORWARD_KEYS = ["ArrowRight", "ArrowDown", "PageDown", " "];
const BACKWARD_KEYS = ["ArrowLeft", "ArrowUp", "PageUp"];
const CHIP_SCALE = 1.3; // CSS pixels to a point, for the markers in the controls

/** @type {(id: string) => HTMLElement} */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {(tag: string, className: string, ...children: (Node | string)[]) => HTMLElement} */
function make(tag, className, ...children) {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

/** @type {(node: Node, text: string) => void} */
function setText(node, text) {
  if (node.textContent !== text) node.textContent = text; // which spares a layout in most frames
}

/** @type {(element: Element, state: "pressed" | "disabled", isOn: boolean) => void} */
function setState(element, state, isOn) {
  const name = `aria-${state}`;
  if (element.getAttribute(name) !== String(isOn)) element.setAttribute(name, String(isOn));
}

/** @type {Deck} */
const deck = JSON.parse(byId("deck").textContent ?? "");
const pictures = document.querySelectorAll("template");
const [stage, sheet] = [byId("stage"), byId("sheet")];
const slider = /** @type {HTMLInputElement} */ (byId("prior"));
const tools = [...byId("tools").querySelectorAll("button")];
const steps = deck.slides.flatMap((slide, number) =>
  slide.steps.map((step, part) => ({ slide, number, step, part })),
);

/** @type {Map<Slide, Lesson>} A slide keeps its edits through its steps, and while others show. */
const lessons = new Map();
/** @type {Pointing} */
const pointing = { tool: "point", at: null, hovered: null, lifted: -1, changed: requestFrame };
/** @type {LiveStep | null} */
let live = null;
let current = 0;
let isFrameDue = false;

/** A step whose panes follow the student's edits. */
class LiveStep {
  /** @param {Lesson} lesson @param {Look} look @param {Layers} layers */
  constructor(lesson, look, layers) {
    this.lesson = lesson;
    this.look = look;
    this.layers = layers;
    /** @type {{painter: Painter, gestures: Gestures}[]} */
    this.panes = [];
    /** @type {{element: Node, pieces: Layout["captions"][number]}[]} */
    this.captions = [];
    this.shaded = lesson.state;
    this.restTimer = 0;
    this.addControls();
  }

  addControls() {
    const { lesson, look } = this;
    const stamps = new Stamps(deck.shapes, CHIP_SCALE * Math.max(devicePixelRatio, 2));
    const icons = look.classes.map(({ point }) => `url(${stamps.sprite(point, 9).toDataURL()})`);
    /** @type {(element: HTMLElement, k: number) => HTMLElement} */
    const named = (element, k) => {
      element.style.setProperty("--icon", icons[k]);
      return Object.assign(element, { title: look.classes[k].name });
    };
    const chips = look.classes.map(({ name }, k) => {
      const chip = named(make("button", "named", make("bdi", "", name), make("data", "")), k);
      chip.addEventListener("click", () => this.choose(k));
      return chip;
    });
    byId("classes").replaceChildren(...chips);
    const readings = lesson.study.models.map(({ key, name }) => {
      // The style sheet adds the names, so that an output's text is only its numbers.
      const values = look.classes.flatMap((_, k) => [named(make("data", "named"), k), " "]);
      const output = make("output", "", ...values);
      output.dataset.for = key;
      return make("div", "", make("b", "", name), output);
    });
    byId("posteriors").replaceChildren(...readings);
  }

  /** @param {Layout} layout @param {SVGSVGElement} picture @param {number} scale */
  mount(layout, picture, scale) {
    /** @type {(element: HTMLElement, plot: Plot) => HTMLElement} */
    const placed = (element, { box }) => {
      const [left, top, width, height] = box.map((length) => `${length * scale}px`);
      Object.assign(element.style, { left, top, width, height });
      return element;
    };
    pointing.lifted = -1;
    const stamps = new Stamps(deck.shapes, scale * devicePixelRatio);
    /** @type {Map<string, PointLayer>} */
    const pointLayers = new Map();
    this.panes = layout.plots.map((plot) => {
      const key = String([plot.box.slice(2), plot.range]);
      const points = pointLayers.get(key) ?? new PointLayer(this.look, new View(plot), stamps);
      pointLayers.set(key, points);
      const painter = new Painter(plot, this.look, this.layers, points);
      const element = placed(paneElement(plot), plot);
      return { painter, gestures: new Gestures(element, painter, this.lesson, pointing) };
    });
    const beneath = /** @type {SVGSVGElement} */ (picture.cloneNode());
    beneath.append(...picture.querySelectorAll(".beneath"));
    sheet.replaceChildren(
      ...this.panes.map(({ painter }) => placed(painter.heatmap.canvas, painter.plot)),
      beneath,
      ...this.panes.map(({ painter }) => placed(painter.context.canvas, painter.plot)),
      picture,
      ...this.panes.map(({ gestures }) => gestures.element),
    );
    const lines = picture.querySelectorAll(".caption text");
    this.captions = layout.captions.map((pieces, i) => ({ element: lines[i], pieces }));
    this.shade(false);
    this.refresh();
  }

  /** @param {boolean} draft */
  shade(draft) {
    this.shaded = this.lesson.state;
    for (const { painter } of this.panes) painter.paintHeatmap(this.lesson, draft);
    clearTimeout(this.restTimer);
    if (draft) this.sharpenAtRest();
  }

  /** Wait for the end of a drag too, or a slow phone would sharpen between its frames. */
  sharpenAtRest() {
    this.restTimer = setTimeout(() => {
      if (this.panes.some(({ gestures }) => gestures.press?.grip)) this.sharpenAtRest();
      else this.shade(false);
    }, REST_MS);
  }

  refresh() {
    const { lesson } = this;
    if (this.shaded !== lesson.state) this.shade(true);
    for (const { painter } of this.panes) {
      painter.paintMarks(lesson, lesson.state.points[pointing.lifted]);
      for (const note of painter.plot.notes) {
        const shift = painter.placeNote(note, lesson);
        for (const part of sheet.querySelectorAll(`.${note.name}`)) {
          part.setAttribute("display", shift ? "inline" : "none");
          part.setAttribute("transform", `translate(${shift ?? 0})`);
        }
      }
      if (pointing.at && pointing.hovered !== painter && pointing.lifted < 0) {
        painter.drawCrosshair(painter.view.toPlot(...pointing.at));
      }
    }
    for (const { element, pieces } of this.captions) {
      const texts = pieces.map((piece) =>
        Array.isArray(piece) ? lesson.reading(...piece) : piece,
      );
      setText(element, texts.includes(null) ? "" : texts.join(""));
    }
    sheet.classList.toggle("edited", lesson.edited);
    this.showPosteriors();
    this.showControls();
  }

  showPosteriors() {
    const { at } = pointing;
    for (const output of byId("posteriors").querySelectorAll("output")) {
      const result = this.lesson.outcome.results.get(output.dataset.for ?? "");
      const posteriors = at && result && softmax(scoresAt(result.fit, ...at));
      output.dataset.at = at?.join(" ") ?? "";
      output.querySelectorAll("data").forEach((value, k) => {
        value.value = posteriors ? String(posteriors[k]) : "";
        setText(value, posteriors ? decimal(posteriors[k], 3) : "");
      });
    }
  }

  showControls() {
    const { lesson, layers } = this;
    const { priors, rule, results } = lesson.outcome;
    byId("classes")
      .querySelectorAll("button")
      .forEach((chip, k) => {
        setState(chip, "pressed", k === lesson.active);
        setText(/** @type {Node} */ (chip.lastChild), decimal(priors[k], 2));
      });
    for (const tool of tools) {
      setState(tool, "pressed", tool.value === pointing.tool);
      tool.disabled = tool.value === "erase" && !layers.points;
    }
    slider.disabled = rule.sides.length < 2 || !rule.sides.includes(lesson.active);
    const prior = Math.round(100 * priors[lesson.active]) / 100;
    if (slider.valueAsNumber !== prior) slider.valueAsNumber = prior;
    setState(byId("reset"), "disabled", !lesson.edited);

    const isRepaired = [...results.values()].some(({ fit }) =>
      rule.sides.some((k) => fit.shapes[k].repaired),
    );
    let hint = layers.points || pointing.tool === "probe" ? pointing.tool : "means";
    if (lesson.edited && pointing.tool === "point") {
      if (isRepaired && layers.ellipses) hint = "singular";
      if (sheet.querySelector(".original, .faded")) hint = "hidden";
    }
    if (document.activeElement?.matches(".pane")) hint = "keys";
    for (const line of byId("hints").querySelectorAll("p")) line.hidden = line.dataset.for !== hint;
  }

  /** @param {number} prior */
  setPrior(prior) {
    const { lesson } = this;
    lesson.state = withPrior(lesson.state, lesson.outcome, lesson.active, prior);
    requestFrame();
  }

  /** @param {string} key */
  onKey(key) {
    if (key.toLowerCase() === "r") this.reset();
    if (key === "Escape") for (const { gestures } of this.panes) gestures.cancel();
    if (/^[1-9]$/.test(key) && Number(key) <= this.look.classes.length)
      this.choose(Number(key) - 1);
  }

  /** @param {number} label */
  choose(label) {
    this.lesson.active = label;
    requestFrame();
  }

  reset() {
    this.lesson.state = this.lesson.original;
    requestFrame();
  }
}

/**
 * Make the element that takes a pane's gestures. Models that share a pane have one each, nested.
 * @type {(plot: Plot) => HTMLElement}
 */
function paneElement({ models, range, label }) {
  const elements = models.map((model) => {
    const element = make("div", "");
    Object.assign(element.dataset, { model, range: range.join(" ") });
    return element;
  });
  for (let i = 1; i < elements.length; i++) elements[i - 1].append(elements[i]);
  const pane = Object.assign(elements[0], { className: "pane", tabIndex: 0 });
  pane.setAttribute("role", "application");
  pane.setAttribute("aria-label", label);
  pane.setAttribute("aria-describedby", "hints");
  return pane;
}

function requestFrame() {
  if (!isFrameDue) {
    requestAnimationFrame(() => {
      isFrameDue = false;
      live?.refresh();
    });
  }
  isFrameDue = true;
  // A program that points and then reads must not have to wait for the frame.
  if (live?.shaded === live?.lesson.state) live?.showPosteriors();
}

/** Fit the step's picture to the room that the controls leave. */
function layOut() {
  const { layouts, description } = steps[current].step;
  const isUpright = innerWidth < PHONE_WIDTH && innerHeight > 1.2 * innerWidth;
  const layout = layouts[isUpright ? layouts.length - 1 : 0];
  // A phone scrolls rather than shrink the panes.
  stage.style.minHeight = isUpright ? `${(innerWidth * layout.height) / layout.width}px` : "";
  const scale = Math.min(stage.clientWidth / layout.width, stage.clientHeight / layout.height);
  if (!(scale > 0)) return; // in a frame that is hidden
  const size = { width: `${layout.width * scale}px`, height: `${layout.height * scale}px` };
  if (sheet.firstChild && sheet.dataset.shows === String([current, layout.picture, scale])) return;
  sheet.dataset.shows = String([current, layout.picture, scale]);
  Object.assign(sheet.style, size);
  sheet.setAttribute("role", live ? "group" : "img");
  sheet.setAttribute("aria-label", description);
  const copy = document.importNode(pictures[layout.picture].content, true);
  const picture = /** @type {SVGSVGElement} */ (copy.firstElementChild);
  if (live) live.mount(layout, picture, scale);
  else sheet.replaceChildren(picture);
}

/** @param {number} index Among the steps of all the slides. */
function showStep(index) {
  current = Math.min(Math.max(index, 0), steps.length - 1);
  const { slide, number, step, part } = steps[current];
  clearTimeout(live?.restTimer);
  pointing.at = null;
  live = null;
  if (slide.live && step.layers) {
    const { study, look } = slide.live;
    const lesson = lessons.get(slide) ?? new Lesson(study, deck.tables[study.table]);
    lessons.set(slide, lesson);
    live = new LiveStep(lesson, look, step.layers);
  } else {
    byId("posteriors").replaceChildren();
  }
  document.body.classList.toggle("live", Boolean(live));
  const partText = slide.steps.length > 1 ? `.${part + 1}` : "";
  byId("place").textContent = `${number + 1}${partText} / ${deck.slides.length}`;
  setState(byId("back"), "disabled", current === 0);
  setState(byId("next"), "disabled", current === steps.length - 1);
  sheet.replaceChildren();
  layOut();
}

/** @param {number} index */
function goTo(index) {
  if (index === current || !steps[index]) return;
  showStep(index);
  const { number, part } = steps[current];
  // Only a page of its own has an address to keep, and a frame's may not be changed.
  if (window === top) history.replaceState(null, "", `#${number + 1}${part ? `.${part + 1}` : ""}`);
}

/** Open the slide that the address names: #3 is the third, and #3.2 its second step. */
function followAddress() {
  const [number, part] = (/^#(\d+)(?:\.(\d+))?$/.exec(location.hash) ?? []).slice(1).map(Number);
  const slide = deck.slides[Math.min(Math.max(number || 1, 1), deck.slides.length) - 1];
  const first = steps.findIndex((step) => step.slide === slide);
  showStep(first + Math.min(Math.max(part || 1, 1), slide.steps.length) - 1);
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const { key, target } = event;
  if (event.defaultPrevented || event.ctrlKey || event.altKey || event.metaKey) return;
  if (target === slider && /^(Arrow|Home|End)/.test(key)) return;
  if (key === " " && target instanceof HTMLButtonElement) return;
  const destination = {
    Home: 0,
    End: steps.length - 1,
    ...Object.fromEntries(FORWARD_KEYS.map((name) => [name, current + 1])),
    ...Object.fromEntries(BACKWARD_KEYS.map((name) => [name, current - 1])),
  }[key];
  // A page of one slide leaves these keys to scroll.
  if (destination !== undefined && steps.length > 1) {
    event.preventDefault();
    goTo(destination);
  } else {
    live?.onKey(key);
  }
}

for (const tool of tools) {
  tool.addEventListener("click", () => {
    pointing.tool = tool.value;
    requestFrame();
  });
}
slider.addEventListener("input", () => live?.setPrior(slider.valueAsNumber));
byId("reset").addEventListener("click", () => live?.reset());
byId("back").addEventListener("click", () => goTo(current - 1));
byId("next").addEventListener("click", () => goTo(current + 1));
byId("turner").hidden = steps.length === 1;
// This gives the keys back to the slides after the slider has had them, or a surrounding page.
stage.addEventListener("pointerdown", () => stage.focus({ preventScroll: true }), true);
onSwipe(stage, (direction) => goTo(current + direction));
addEventListener("keydown", onKey);
addEventListener("hashchange", followAddress);
followAddress();
new ResizeObserver(layOut).observe(stage);
// A canvas does not redraw its text when the font arrives.
document.fonts.ready.then(requestFrame);
