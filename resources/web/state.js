// What a student can change on a live slide, and the results that follow from it.

import {
  decide,
  effectivePriors,
  fitModel,
  lineOf,
  REJECTED,
  ruleOf,
  shifted,
  sum,
  trainingOf,
  vector,
} from "./maths.js";

/** @import {Fit, Point, Rule, Training} from "./maths.js" */
/** @import {Model, Quantity, Study, Table, Vector} from "./types.js" */

/**
 * @typedef {object} State Nothing writes to one. An edit returns the next.
 * @property {Point[]} points
 * @property {Vector[]} shifts How far each class has been moved as a whole.
 * @property {number[] | null} priors
 */

/**
 * @typedef {object} Result Of one model.
 * @property {Model} model
 * @property {Fit} fit
 * @property {number[]} decisions For each point.
 * @property {Vector} score How many training rows it gets right, and how many it decides.
 * @property {ReturnType<typeof lineOf>} line
 */

/**
 * @typedef {{training: Training, priors: number[], rule: Rule,
 *   results: Map<string, Result>}} Outcome
 */

/** @type {(point: Point) => boolean} */
const isTrainedOn = (point) => point.label >= 0 && !point.heldOut;

export class Lesson {
  /** @param {Study} study @param {Table} table */
  constructor(study, table) {
    const heldOut = new Set(table.heldOut);
    const points = table.labels.map((label, row) => {
      return { row, x: table.x[row], y: table.y[row], label, heldOut: heldOut.has(row) };
    });
    this.study = study;
    this.unseen = table.unseen;
    /** @type {State} */
    this.original = { points, shifts: table.unseen.map(() => [0, 0]), priors: study.priors };
    this.state = this.original;
    /** The class that new points join, and whose prior the slider moves. */
    this.active = 0;
    /** @type {WeakMap<State, Outcome>} */
    this.outcomes = new WeakMap();
  }

  get edited() {
    return this.state !== this.original;
  }

  get outcome() {
    return this.outcomeOf(this.state);
  }

  /** @param {State} state */
  outcomeOf(state) {
    const outcome = this.outcomes.get(state) ?? this.analyse(state);
    this.outcomes.set(state, outcome);
    return outcome;
  }

  /** @param {State} state @returns {Outcome} */
  analyse({ points, shifts, priors: weights }) {
    const { study } = this;
    const unseen = this.unseen.map((rows, k) => rows && shifted(rows, shifts[k]));
    const training = trainingOf(points, unseen, study.sameUnits);
    const [priors, rule] = [effectivePriors(training, weights), ruleOf(training, study)];
    /** @type {Map<string, Result>} */
    const results = new Map();
    for (const model of training.total.count ? study.models : []) {
      const fit = fitModel(training, model, priors);
      const decisions = points.map(({ x, y }) => decide(fit, rule, x, y));
      const score = this.unseenScore(fit, rule, shifts);
      points.forEach((point, i) => {
        if (isTrainedOn(point)) tally(score, point, decisions[i], 1);
      });
      const line = lineOf(fit, rule, training.scales, study.origin);
      results.set(model.key, { model, fit, decisions, score, line });
    }
    return { training, priors, rule, results };
  }

  /**
   * Estimate the score of the rows that the page does not hold, from the sample as it came.
   * @param {Fit} fit @param {Rule} rule @param {Vector[]} shifts
   */
  unseenScore(fit, rule, shifts) {
    /** @type {Vector} */
    const score = [0, 0];
    this.unseen.forEach((rows, k) => {
      if (!rows) return;
      const sample = this.original.points.filter((p) => p.label === k && !p.heldOut);
      for (const point of sample) {
        const decision = decide(fit, rule, point.x + shifts[k][0], point.y + shifts[k][1]);
        tally(score, point, decision, rows.count / sample.length);
      }
    });
    return score;
  }

  /**
   * Return one of a caption's numbers as text, or null if it does not apply now.
   * @param {string} key @param {Quantity} quantity @returns {string | null}
   */
  reading(key, quantity) {
    const { results, rule, training } = this.outcome;
    const result = results.get(key);
    if (!result) return null;
    const { model, line } = result;
    if (quantity === "parameters") return model.parameters[rule.sides.length]?.toString() ?? null;
    if (quantity !== "accuracy" && quantity !== "rejected") {
      if (!line) return null;
      if (quantity === "level") return line.level ? significant(line.level) : "0";
      return significant({ w1: line.w[0], w2: line.w[1], w0: line.constant }[quantity]);
    }
    let [right, decided] = result.score;
    const sampled = this.unseen.some(Boolean);
    if (sampled) {
      if (this.edited && !this.original.points.length) return "–";
      // The export counted every row, so the sample has to estimate only the change since then.
      const start = this.outcomeOf(this.original).results.get(key)?.score ?? [0, 0];
      [right, decided] = vector((j) => model.score[j] + (result.score[j] - start[j]));
    }
    const rejected = rule.reject ? 1 - decided / training.total.count : 0;
    if (quantity === "accuracy" && decided < 0.5) return "–";
    const share = quantity === "accuracy" ? right / decided : rejected;
    return (sampled && this.edited ? "≈" : "") + percentage(share);
  }
}

/** @type {(score: Vector, point: Point, decision: number, weight: number) => void} */
function tally(score, point, decision, weight) {
  if (decision === point.label) score[0] += weight;
  if (decision !== REJECTED) score[1] += weight;
}

/** @type {(state: State, place: Vector, label: number) => State} */
export function withPoint(state, [x, y], label) {
  return { ...state, points: [...state.points, { row: -1, x, y, label, heldOut: false }] };
}

/** @type {(state: State, index: number) => State} */
export function withoutPoint(state, index) {
  return { ...state, points: state.points.filter((_, i) => i !== index) };
}

/** @type {(state: State, index: number, place: Vector) => State} */
export function withPointAt(state, index, [x, y]) {
  return { ...state, points: state.points.map((p, i) => (i === index ? { ...p, x, y } : p)) };
}

/** @type {(state: State, label: number, shift: Vector) => State} */
export function withClassMoved(state, label, [dx, dy]) {
  return {
    ...state,
    points: state.points.map((p) => (p.label === label ? { ...p, x: p.x + dx, y: p.y + dy } : p)),
    shifts: state.shifts.map(([x, y], k) => (k === label ? [x + dx, y + dy] : [x, y])),
  };
}

/**
 * Give one class this prior. The others share the rest, in the proportions that they had.
 * An empty class gets an average weight, so that it appears as soon as it has a point.
 * @type {(state: State, outcome: Outcome, label: number, prior: number) => State}
 */
export function withPrior(state, { training, priors, rule }, label, prior) {
  const counts = training.classes.map(({ count }) => count);
  const [shares, sizes] = [priors, counts].map((all) => all.map((w, k) => (k === label ? 0 : w)));
  const others = sum(shares) ? shares : sizes;
  const weights = others.map((weight, k) => {
    if (k === label) return prior;
    return counts[k] ? (weight * (1 - prior)) / sum(others) : 1 / rule.sides.length;
  });
  return { ...state, priors: weights };
}

/**
 * Format like `toFixed`, but round an exact half to the even digit, as the slides do.
 * @type {(value: number, decimals: number) => string}
 */
export function decimal(value, decimals) {
  const long = value.toFixed(decimals + 25);
  const isHalfAfterEven = /[02468]\.?50{24}$/.test(long);
  return isHalfAfterEven ? long.slice(0, -25).replace(/\.$/, "") : value.toFixed(decimals);
}

/**
 * Format three significant digits, like `number` in base/formatting.py.
 * @type {(value: number) => string}
 */
export function significant(value) {
  const [sign, size] = [value < 0 ? "−" : "", Math.abs(value)];
  if (!Number.isFinite(size)) return Number.isNaN(size) ? "undefined" : `${sign}∞`;
  const [mantissa, power] = size.toExponential(2).split("e");
  const exponent = Number(power);
  if (exponent >= -3 && exponent <= 4) return sign + decimal(size, Math.max(2 - exponent, 0));
  const raised = [...String(exponent)].map((digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(digit)] ?? "⁻");
  return `${sign}${mantissa}×10${raised.join("")}`;
}

/** @type {(share: number) => string} */
export function percentage(share) {
  if (share >= 1) return "100%";
  return `${decimal(100 * (share > 0 ? Math.min(Math.max(share, 0.001), 0.999) : 0), 1)}%`;
}
