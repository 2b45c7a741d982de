// The Gaussian models in two dimensions. This repeats pgm_explorer/models, by the rules in
// docs/maths.md, and tests/export/web holds the two to the same posteriors.

/** @import {Model, Quadruple, Statistics, Study, Vector} from "./types.js" */

/**
 * @typedef {{row: number, x: number, y: number, label: number, heldOut: boolean}} Point
 * @typedef {{classes: Statistics[], total: Statistics, scales: Vector, used: number[],
 *   sameUnits: boolean}} Training
 * @typedef {{deviation: number, direction: Vector, flat: boolean}} Axis
 * @typedef {{factors: Vector[], whitener: Quadruple, logDeterminant: number,
 *   repaired: boolean}} Shape Σ is factorsᵀ factors, and Σ⁻¹ is whitenerᵀ whitener.
 * @typedef {{classes: Statistics[], shapes: Shape[], logPriors: number[], possible: number[],
 *   shared: boolean}} Fit
 * @typedef {{sides: number[], bias: number[], reject: number}} Rule
 * @typedef {number[]} Quadratic The coefficients of u², uv, v², u, v and 1.
 */

export const REJECTED = -1;
const REPAIR_DEVIATION = 0.1;
const NARROW = 1e-6;
const TIE_BREAK = 1e-13;
// Conics are swept at this angle, along which no line of a symmetric example runs.
const SWEEP = 0.4;
const LONGEST_STRIDE = 0.25; // an arc may be far longer than a chord of more than this

/** @type {Statistics} */
const EMPTY = {
  count: 0,
  mean: [0, 0],
  remainder: [0, 0],
  root: [],
  low: [Infinity, Infinity],
  high: [-Infinity, -Infinity],
};

/** @type {(component: (j: number) => number) => Vector} */
export const vector = (component) => [component(0), component(1)];

/** @type {(values: number[]) => number} */
export const sum = (values) => values.reduce((total, value) => total + value, 0);

/** @type {(value: number) => number} */
const cleaned = (value) => (Math.abs(value) < 1e-11 ? 0 : value);

/** @type {(rows: Vector[], factor: number) => Vector[]} */
const scaled = (rows, factor) => rows.map(([x, y]) => [x * factor, y * factor]);

/** @type {(rows: Vector[]) => Vector} */
const columnNorms = (rows) => vector((j) => Math.hypot(...rows.map((row) => row[j])));

/** @type {(statistics: Statistics) => Vector} */
const magnitudesOf = ({ low, high }) => vector((j) => Math.max(-low[j], high[j], 0));

/**
 * Return the triangular R for which RᵀR equals rowsᵀ rows, by Givens rotations.
 * @type {(rows: Vector[]) => Vector[]}
 */
function squareRoot(rows) {
  let [a, b, c] = [0, 0, 0];
  for (const [x, y] of rows) {
    const length = Math.hypot(a, x);
    const cos = length ? a / length : 1;
    const sin = length ? x / length : 0;
    c = Math.hypot(c, cos * y - sin * b);
    b = cos * b + sin * y;
    a = length;
  }
  return [
    [a, b],
    [0, c],
  ];
}

/** @type {(rows: Vector[]) => Statistics} */
function statisticsOf(rows) {
  const count = rows.length;
  if (!count) return EMPTY;
  const mean = vector((j) => sum(rows.map((row) => row[j])) / count);
  const remainder = vector((j) => sum(rows.map((row) => row[j] - mean[j])) / count);
  return {
    count,
    mean,
    remainder,
    root: squareRoot(rows.map((row) => vector((j) => row[j] - mean[j] - remainder[j]))),
    low: vector((j) => rows.reduce((low, row) => Math.min(low, row[j]), Infinity)),
    high: vector((j) => rows.reduce((high, row) => Math.max(high, row[j]), -Infinity)),
  };
}

/** @type {(sets: Statistics[]) => Statistics} */
function merged(sets) {
  const parts = sets.filter((part) => part.count);
  if (parts.length < 2) return parts[0] ?? EMPTY;
  const count = sum(parts.map((part) => part.count));
  const anchor = parts.reduce((a, b) => (b.count > a.count ? b : a)).mean;
  const offsets = parts.map((part) => vector((j) => part.mean[j] - anchor[j] + part.remainder[j]));
  const centre = vector((j) => sum(parts.map((part, i) => offsets[i][j] * (part.count / count))));
  const mean = vector((j) => anchor[j] + centre[j]);
  const rows = parts.flatMap((part, i) => [
    ...part.root,
    vector((j) => (offsets[i][j] - centre[j]) * Math.sqrt(part.count)),
  ]);
  return {
    count,
    mean,
    remainder: vector((j) => anchor[j] - mean[j] + centre[j]),
    root: squareRoot(rows),
    low: vector((j) => Math.min(...parts.map((part) => part.low[j]))),
    high: vector((j) => Math.max(...parts.map((part) => part.high[j]))),
  };
}

/** @type {(statistics: Statistics, shift: Vector) => Statistics} */
export function shifted(statistics, shift) {
  const [mean, low, high] = [statistics.mean, statistics.low, statistics.high].map((place) =>
    vector((j) => place[j] + shift[j]),
  );
  return { ...statistics, mean, low, high };
}

/**
 * Summarise the training points together with each class's rows that the page does not hold.
 * @type {(points: Point[], unseen: (Statistics | null)[], sameUnits: boolean) => Training}
 */
export function trainingOf(points, unseen, sameUnits) {
  /** @type {Vector[][]} */
  const rows = unseen.map(() => []);
  for (const { x, y, label, heldOut } of points) {
    if (label >= 0 && !heldOut) rows[label].push([x, y]);
  }
  const classes = rows.map((seen, k) => merged([statisticsOf(seen), unseen[k] ?? EMPTY]));
  const total = merged(classes);
  const scales = deviationsOf(total, sameUnits);
  return { classes, total, scales, used: [0, 1].filter((j) => scales[j]), sameUnits };
}

/**
 * Return each feature's standard deviation, or one that both share, with 0 where it does not vary.
 * @type {(total: Statistics, shared: boolean) => Vector}
 */
function deviationsOf(total, shared) {
  const [norms, magnitudes] = [columnNorms(total.root), magnitudesOf(total)];
  return vector((j) => {
    const norm = shared ? Math.hypot(...norms) / Math.SQRT2 : norms[j];
    const deviation = norm / Math.sqrt(Math.max(total.count, 1));
    const magnitude = shared ? Math.max(...magnitudes) : magnitudes[j];
    return deviation > Math.max(16 * Number.EPSILON * magnitude, 1e-290) ? deviation : 0;
  });
}

/**
 * Find the principal axes of a shrunk covariance, in units of `scales`.
 * @param {Vector[]} root
 * @param {number[]} used The features that vary.
 * @param {Vector} scales
 * @param {Vector} magnitudes
 * @param {number} shrinkage
 * @returns {Axis[]}
 */
function principalAxes(root, used, scales, magnitudes, shrinkage) {
  const rows = root.map((row) => vector((j) => (used.includes(j) ? row[j] / scales[j] : 0)));
  const norms = columnNorms(rows);
  /** @type {(deviation: number, direction: Vector) => Axis} */
  const axis = (deviation, direction) => {
    const sizes = used.map((j) => (Math.abs(direction[j]) * magnitudes[j]) / scales[j]);
    const flat = deviation <= Math.max(1e-10, 8 * Number.EPSILON * sum(sizes));
    return { deviation, direction, flat };
  };
  if (shrinkage === 1 || used.length < 2) return used.map((j) => axis(norms[j], [1 - j, j]));

  const diagonal = used.map((i) => vector((j) => (i === j ? norms[j] : 0)));
  const [[a, b], [, c]] = squareRoot([
    ...scaled(rows, Math.sqrt(1 - shrinkage)),
    ...scaled(diagonal, Math.sqrt(shrinkage)),
  ]);
  const angle = Math.atan2(2 * a * b, a * a - b * b - c * c) / 2;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const major = Math.hypot(a * cos + b * sin, c * sin);
  // The determinant gives the minor axis without a subtraction, which would lose its digits.
  return [axis(major, [cos, sin]), axis(major && (a / major) * c, [-sin, cos])];
}

/** @type {(axes: Axis[], scales: Vector, used: number[]) => Shape} */
function shapeOf(axes, scales, used) {
  const [first = [0, 0], second = [0, 0]] = axes.map(({ deviation, direction }) =>
    vector((j) => direction[j] && direction[j] / deviation / scales[j]),
  );
  return {
    factors: axes.map((axis) => vector((j) => axis.direction[j] * axis.deviation * scales[j])),
    whitener: [first[0], first[1], second[0], second[1]],
    logDeterminant: 2 * sum(used.map((j, i) => Math.log(axes[i].deviation) + Math.log(scales[j]))),
    repaired: axes.some((axis) => axis.flat),
  };
}

/** @type {(classes: Statistics[], pooling: number, unbiased: boolean) => Vector[][]} */
function pooledRoots(classes, pooling, unbiased) {
  const divisors = classes.map(({ count }) => (unbiased ? Math.max(count - 1, 0) : count));
  const shared = squareRoot(classes.flatMap(({ root }) => root));
  return classes.map(({ root }, k) => [
    ...scaled(root, Math.sqrt((1 - pooling) / Math.max(divisors[k], 1))),
    ...scaled(shared, Math.sqrt(pooling / Math.max(sum(divisors), 1))),
  ]);
}

/**
 * Return a class's own standard deviations, and the largest |x| that went into them.
 * @type {(training: Training, root: Vector[], source: Statistics) => [Vector, Vector]}
 */
function classUnits({ scales, sameUnits }, root, source) {
  const [norms, magnitudes] = [columnNorms(root), magnitudesOf(source)];
  const classScales = vector((j) => {
    const scale = sameUnits ? Math.hypot(...norms) / Math.SQRT2 : norms[j];
    return scale > 1e-100 * scales[j] ? scale : scales[j];
  });
  return [classScales, sameUnits ? vector(() => Math.max(...magnitudes)) : magnitudes];
}

/**
 * Estimate the covariances of a model in Friedman's family, and repair the singular ones.
 * @type {(training: Training, blend: Vector, unbiased: boolean) => Shape[]}
 */
function blendedShapes(training, [pooling, shrinkage], unbiased) {
  const { classes, total, used } = training;
  /** @type {(root: Vector[], shrinkage: number) => Axis[]} */
  const axesOf = (root, shrinkage) =>
    principalAxes(root, used, training.scales, magnitudesOf(total), shrinkage);
  /** @type {(axes: Axis[]) => number} */
  const countFlat = (axes) => axes.filter((axis) => axis.flat).length;

  const roots = pooledRoots(classes, pooling, unbiased);
  const estimates = roots.map((root) => axesOf(root, shrinkage));
  const doubtful = estimates.flat().some((axis) => axis.flat || axis.deviation < NARROW);
  const flatOverall = countFlat(axesOf(scaled(total.root, total.count ** -0.5), 0));
  return estimates.map((estimate, k) => {
    let [axes, scales] = [estimate, training.scales];
    if (pooling < 1 && doubtful) {
      // An outlier in another class can make a class look flat, so test it at its own scale.
      const units = classUnits(training, roots[k], pooling ? total : classes[k]);
      const retested = principalAxes(roots[k], used, ...units, shrinkage);
      if (shrinkage === 1) axes = axes.map((axis, i) => ({ ...axis, flat: retested[i].flat }));
      else if (!countFlat(retested)) [axes, scales] = [retested, units[0]];
    }
    const floor = shrinkage < 1 && countFlat(axes) > flatOverall ? REPAIR_DEVIATION : 0;
    const repaired = axes.map((axis) => ({
      ...axis,
      deviation: axis.flat ? REPAIR_DEVIATION : Math.max(axis.deviation, floor),
    }));
    return shapeOf(repaired, scales, used);
  });
}

/**
 * Estimate the σ²I of nearest mean.
 * @type {(training: Training, model: Model) => Shape[]}
 */
function roundShapes({ classes, total, scales, used }, { unbiased, standardise }) {
  const units = vector((j) => (standardise && (deviationsOf(total, false)[j] || scales[j])) || 1);
  /** @type {(lengths: Vector) => number[]} */
  const inUnits = (lengths) => used.map((j) => lengths[j] / units[j]);
  const means = unbiased ? classes.filter(({ count }) => count).length : 0;
  const norms = columnNorms(classes.flatMap(({ root }) => root));
  const divisor = used.length * Math.max(total.count - means, 1);
  const spread = Math.hypot(...inUnits(norms)) / Math.sqrt(divisor);
  const overall = Math.hypot(...inUnits(scales)) / Math.sqrt(used.length);
  const rounding = 8 * Number.EPSILON * Math.max(...inUnits(magnitudesOf(total)));
  const flat = spread <= Math.max(1e-10 * overall, rounding);
  const deviation = flat ? REPAIR_DEVIATION * overall : spread;
  /** @type {Axis[]} */
  const axes = used.map((j) => ({ deviation, direction: [1 - j, j], flat }));
  return classes.map(() => shapeOf(axes, units, used));
}

/**
 * Return the priors in force, with 0 for the empty classes and the others renormalised.
 * @type {(training: Training, priors: number[] | null) => number[]}
 */
export function effectivePriors({ classes }, priors) {
  const chosen = classes.map(({ count }, k) => (count && priors ? priors[k] : 0));
  const weights = sum(chosen) ? chosen : classes.map(({ count }) => count);
  return weights.map((weight) => weight && weight / sum(weights));
}

/**
 * Fit a model to at least one point.
 * @type {(training: Training, model: Model, priors: number[]) => Fit}
 */
export function fitModel(training, model, priors) {
  const { blend, unbiased } = model;
  return {
    classes: training.classes,
    shapes: blend ? blendedShapes(training, blend, unbiased) : roundShapes(training, model),
    logPriors: priors.map(Math.log),
    possible: [...priors.keys()].filter((k) => priors[k] > 0),
    shared: !blend || blend[0] === 1,
  };
}

/** @type {(shape: Shape, x: number, y: number) => Vector} */
const whiten = ({ whitener: w }, x, y) => [w[0] * x + w[1] * y, w[2] * x + w[3] * y];

/**
 * Return a place's offset from a class's mean, in standard deviations.
 * @type {(fit: Fit, k: number, x: number, y: number) => Vector}
 */
function offsetFrom(fit, k, x, y) {
  const { mean, remainder } = fit.classes[k];
  return whiten(fit.shapes[k], x - mean[0] - remainder[0], y - mean[1] - remainder[1]);
}

/** @type {(fit: Fit, from: number, to: number) => Vector} */
function gapBetween(fit, from, to) {
  const [a, b] = [fit.classes[from], fit.classes[to]];
  const x = b.mean[0] - a.mean[0] + (b.remainder[0] - a.remainder[0]);
  const y = b.mean[1] - a.mean[1] + (b.remainder[1] - a.remainder[1]);
  return whiten(fit.shapes[from], x, y);
}

/** @type {(fit: Fit, x: number, y: number) => number} */
function nearestClass(fit, x, y) {
  let [nearest, least] = [fit.possible[0], Infinity];
  for (const k of fit.possible) {
    const [s, t] = offsetFrom(fit, k, x, y);
    if (s * s + t * t < least) [nearest, least] = [k, s * s + t * t];
  }
  return nearest;
}

/**
 * Return ln p(x, Cₖ) for each class. A linear model leaves out a term that all classes share.
 * @type {(fit: Fit, x: number, y: number) => number[]}
 */
export function scoresAt(fit, x, y) {
  if (!fit.shared) {
    return fit.logPriors.map((logPrior, k) => {
      if (logPrior === -Infinity) return logPrior;
      const [s, t] = offsetFrom(fit, k, x, y);
      const { logDeterminant, factors } = fit.shapes[k];
      const normaliser = logDeterminant + factors.length * Math.log(2 * Math.PI);
      return logPrior - (s * s + t * t + normaliser) / 2;
    });
  }
  // The quadratic term is cancelled by hand, because far away it would swallow the linear one.
  const nearest = nearestClass(fit, x, y);
  const [s, t] = offsetFrom(fit, nearest, x, y);
  return fit.logPriors.map((logPrior, k) => {
    if (logPrior === -Infinity) return logPrior;
    const [p, q] = gapBetween(fit, nearest, k);
    return logPrior + p * (s - p / 2) + q * (t - q / 2);
  });
}

/** @type {(scores: number[]) => number[]} */
export function softmax(scores) {
  const best = Math.max(...scores);
  const weights = scores.map((score) => Math.exp(score - best));
  const total = sum(weights);
  return weights.map((weight) => weight / total);
}

/** @type {(training: Training, study: Study) => Rule} */
export function ruleOf({ classes }, { positives, threshold, reject }) {
  const sides = positives.filter((k) => classes[k].count);
  const bias = classes.map(() => 0);
  if (sides.length === 2) bias[sides[0]] = Math.log((1 - threshold) / threshold) + TIE_BREAK;
  return { sides, bias, reject };
}

/**
 * Return the best class once the bias is added. Ties go to the first.
 * @type {(scores: ArrayLike<number>, bias: number[]) => number}
 */
export function winnerOf(scores, bias) {
  let best = 0;
  for (let k = 1; k < scores.length; k++) {
    if (scores[k] + bias[k] > scores[best] + bias[best]) best = k;
  }
  return best;
}

/** @type {(fit: Fit, rule: Rule, x: number, y: number) => number} */
export function decide(fit, rule, x, y) {
  const scores = scoresAt(fit, x, y);
  if (rule.reject && Math.max(...softmax(scores)) < rule.reject) return REJECTED;
  return winnerOf(scores, rule.bias);
}

/**
 * Return each class's score at the places centre + (u, v) × radius.
 * @type {(fit: Fit, centre: Vector, radius: Vector) => Quadratic[]}
 */
export function quadraticsOf(fit, centre, radius) {
  const nearest = nearestClass(fit, ...centre);
  return scoresAt(fit, ...centre).map((score, k) => {
    if (score === -Infinity) return [0, 0, 0, 0, 0, score];
    const [u, v] = [whiten(fit.shapes[k], radius[0], 0), whiten(fit.shapes[k], 0, radius[1])];
    /** @type {(a: Vector, b: Vector) => number} */
    const dot = (a, b) => a[0] * b[0] + a[1] * b[1];
    if (fit.shared) {
      const gap = gapBetween(fit, nearest, k);
      return [0, 0, 0, dot(gap, u), dot(gap, v), score];
    }
    const offset = offsetFrom(fit, k, ...centre);
    return [-dot(u, u) / 2, -dot(u, v), -dot(v, v) / 2, -dot(offset, u), -dot(offset, v), score];
  });
}

/** @type {(q: Quadratic, u: number, v: number) => number} */
export const valueAt = (q, u, v) => (q[0] * u + q[1] * v + q[3]) * u + (q[2] * v + q[4]) * v + q[5];

/** @type {(a: Quadratic, b: Quadratic) => Quadratic} */
const difference = (a, b) => a.map((term, i) => cleaned(term - b[i]));

/**
 * Return the log-odds w·(x − origin) + constant, or null unless a linear model has two classes.
 * @type {(fit: Fit, rule: Rule, scales: Vector, origin: Vector) =>
 *   {w: Vector, constant: number, level: number} | null}
 */
export function lineOf(fit, { sides, bias }, scales, origin) {
  if (!fit.shared || sides.length !== 2) return null;
  const units = vector((j) => scales[j] || 1);
  // With even priors the weights are found even for a class whose prior is 0.
  const logPriors = bias.map((_, k) => (sides.includes(k) ? 0 : -Infinity));
  const scores = quadraticsOf({ ...fit, logPriors, possible: sides }, origin, units);
  const terms = difference(scores[sides[0]], scores[sides[1]]);
  return {
    w: vector((j) => terms[3 + j] / units[j]),
    constant: cleaned(terms[5] + fit.logPriors[sides[0]] - fit.logPriors[sides[1]]),
    level: cleaned(-bias[sides[0]]),
  };
}

/**
 * Return the root of a t² + b t + c on one side of the vertex, in a form that survives a = 0.
 * @type {(a: number, b: number, c: number, side: number, discriminant?: number) => number}
 */
function rootOf(a, b, c, side, discriminant = b * b - 4 * a * c) {
  const reach = side * Math.sqrt(discriminant);
  return side * b <= 0 ? (reach - b) / (2 * a) : (-2 * c) / (b + reach);
}

/**
 * Cut the curve on which a quadratic is 0 into arcs that cover the square from -1 to 1.
 * Each arc gives its (u, v) at a share of the way from one end to the other.
 * @type {(conic: Quadratic) => ((share: number) => Vector)[]}
 */
function arcsOf(conic) {
  const size = Math.max(...conic.map(Math.abs));
  const [uu, uv, vv, u1, v1, one] = conic.map((term) => term / size);
  const [cos, sin] = [Math.cos(SWEEP), Math.sin(SWEEP)];
  const reach = cos + sin;
  // In the turned coordinates s and t, each s has at most two values of t.
  const ss = uu * cos * cos + uv * cos * sin + vv * sin * sin;
  const st = 2 * (vv - uu) * cos * sin + uv * (cos * cos - sin * sin);
  const tt = uu * sin * sin - uv * cos * sin + vv * cos * cos;
  const [s1, t1] = [u1 * cos + v1 * sin, v1 * cos - u1 * sin];
  const gap = [st * st - 4 * tt * ss, 2 * st * t1 - 4 * tt * s1, t1 * t1 - 4 * tt * one];
  const edges = [-reach, reach].map((t) => [ss, st * t + s1, (tt * t + t1) * t + one]);
  // An arc ends where its two values of t meet, or where it leaves the turned square.
  const ends = [gap, ...edges]
    .flatMap(([a, b, c]) => [rootOf(a, b, c, -1), rootOf(a, b, c, 1)])
    .filter((s) => Math.abs(s) < reach)
    .concat(-reach, reach)
    .sort((a, b) => a - b);
  /** @type {(s: number) => number} */
  const gapAt = (s) => (gap[0] * s + gap[1]) * s + gap[2];
  /** @type {(s: number, side: number) => number} */
  const solve = (s, side) =>
    rootOf(tt, st * s + t1, (ss * s + s1) * s + one, side, Math.max(gapAt(s), 0));

  return ends.slice(1).flatMap((end, i) => {
    const [middle, half] = [(ends[i] + end) / 2, (end - ends[i]) / 2];
    const sides = half > 0 && gapAt(middle) > 0 ? [-1, 1] : [];
    return sides
      .filter((side) => Math.abs(solve(middle, side)) < reach)
      .map((side) => (/** @type {number} */ share) => {
        const s = middle - half * Math.cos(Math.PI * share);
        const t = solve(s, side);
        return /** @type {Vector} */ ([s * cos - t * sin, s * sin + t * cos]);
      });
  });
}

/**
 * Sample the wanted parts of an arc, at most `step` apart, and find their ends to a fraction of it.
 * `clearance` is at most 0 in such a part, and elsewhere at most the distance to one.
 * @type {(arc: (share: number) => Vector, clearance: (place: Vector) => number, step: number) =>
 *   Vector[][]}
 */
function keptParts(arc, clearance, step) {
  /** @type {(share: number) => {share: number, place: Vector, gap: number, kept: boolean}} */
  const sample = (share) => {
    const place = arc(share);
    const gap = clearance(place);
    return { share, place, gap, kept: gap <= 0 };
  };
  /** @type {Vector[][]} */
  const parts = [];
  const pending = [1, 0.5].map(sample);
  let last = sample(0);
  if (last.kept) parts.push([last.place]);
  for (let next = pending.pop(); next; next = pending.pop()) {
    const length = Math.hypot(next.place[0] - last.place[0], next.place[1] - last.place[1]);
    // Most pairs of classes never meet, so long strides past them save most of the work.
    const stride = Math.min((last.gap + next.gap) / 2, LONGEST_STRIDE);
    const longest = next.kept === last.kept ? Math.max(step, stride) : step / 50;
    if (length > longest && next.share - last.share > 1e-9) {
      pending.push(next, sample((last.share + next.share) / 2));
      continue;
    }
    if (next.kept && !last.kept) parts.push([]);
    if (next.kept) parts[parts.length - 1].push(next.place);
    last = next;
  }
  return parts;
}

/**
 * Trace the places in the square from -1 to 1 at which the two best classes tie.
 * @type {(quadratics: Quadratic[], bias: number[], step: number) => Vector[][]}
 */
export function boundariesOf(quadratics, bias, step) {
  const scores = quadratics
    .map((terms, k) => [...terms.slice(0, 5), terms[5] + bias[k]])
    .filter((terms) => terms.every(Number.isFinite));
  const edge = 1 + step;
  return scores.flatMap((first, i) => {
    const leads = scores.map((other) => difference(first, other));
    // No lead changes faster than this inside the square.
    const slopes = leads.map(([uu, uv, vv, u, v]) => Math.hypot(u, v) + 3 * Math.hypot(uu, uv, vv));
    return leads.slice(0, i).flatMap((conic, j) => {
      /** @type {(place: Vector) => number} */
      const clearance = ([u, v]) => {
        let gap = Math.max(Math.abs(u), Math.abs(v)) - edge;
        for (let k = 0; k < leads.length; k++) {
          const lead = valueAt(leads[k], u, v);
          if (lead < 0 && k !== j) gap = Math.max(gap, -lead / slopes[k]);
        }
        return gap;
      };
      return arcsOf(conic).flatMap((arc) => keptParts(arc, clearance, step));
    });
  });
}
