// Painting a live pane. The slide's picture holds everything that an edit cannot change.

import { boundariesOf, quadraticsOf, REJECTED, sum, valueAt, vector, winnerOf } from "./maths.js";

/** @import {Point, Quadratic} from "./maths.js" */
/** @import {Lesson, Outcome, Result} from "./state.js" */
/** @import {Layers, Look, Marker, Note, Pen, Plot, Vector} from "./types.js" */
/** @typedef {CanvasRenderingContext2D} Context */

const BOUNDARY_STEP = 2.5; // in points, like the other lengths here
const STRAIGHT = 0.3; // a chord then strays from its curve by about a quarter of this
const CONTOUR_CELL = 5;
// The most scores in a heatmap: a draft during a gesture, and a sharp one at rest.
const DRAFT_SCORES = 16_000;
const SHARP_SCORES = 900_000;
const FAINT_LOG = -12; // a posterior this far below the best changes no colour
const LIFTED_GROWTH = 1.4;

/** @type {(width: number, height: number) => Context} */
function newSurface(width, height) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  return /** @type {Context} */ (canvas.getContext("2d"));
}

/** @type {(context: Context, paths: Vector[][]) => void} */
function trace(context, paths) {
  context.beginPath();
  for (const path of paths) {
    path.forEach(([x, y], i) => void (i ? context.lineTo(x, y) : context.moveTo(x, y)));
  }
}

/**
 * Drop the vertices on straight stretches, since the time to stroke a path grows with their number.
 * @type {(path: Vector[]) => Vector[]}
 */
function thinned(path) {
  let [last, first] = [path[0], path[1]];
  return path.filter((place, i) => {
    if (i === 0 || i === path.length - 1) return true;
    // How far the next vertex lies from the direction in which the stretch set out.
    const next = path[i + 1];
    const [x, y] = [first[0] - last[0], first[1] - last[1]];
    const [p, q] = [next[0] - last[0], next[1] - last[1]];
    const isAhead = x * (next[0] - place[0]) + y * (next[1] - place[1]) > 0;
    if (isAhead && Math.abs(x * q - y * p) < STRAIGHT * Math.hypot(x, y)) return false;
    [last, first] = [place, next];
    return true;
  });
}

/** @type {(context: Context, paths: Vector[][], pen: Pen) => void} */
function strokePaths(context, paths, { colour, width, dashes }) {
  // A dash of almost no length is a dot, which only a round cap can show.
  const lineCap = dashes.length && Math.min(...dashes) > 1 ? "butt" : "round";
  Object.assign(context, { strokeStyle: colour, lineWidth: width, lineJoin: "round", lineCap });
  context.setLineDash(dashes.map((length) => length * width));
  trace(context, paths.map(thinned));
  context.stroke();
}

/** @type {(context: Context, tail: Vector, tip: Vector, pen: Pen) => void} */
function drawArrow(context, tail, tip, pen) {
  const length = Math.hypot(tail[0] - tip[0], tail[1] - tip[1]);
  const [x, y] = vector((j) => ((tail[j] - tip[j]) / length) * Math.min(5 * pen.width, length));
  /** @type {(side: number) => Vector} */
  const barb = (side) => [tip[0] + x - side * y, tip[1] + y + side * x];
  strokePaths(context, [[tail, [tip[0] + 0.9 * x, tip[1] + 0.9 * y]]], pen);
  context.fillStyle = pen.colour;
  trace(context, [[barb(0.42), tip, barb(-0.42)]]);
  context.fill();
}

/**
 * Copy a canvas pixel for pixel, which is sharp, and far quicker than a copy under the scale.
 * @type {(context: Context, image: HTMLCanvasElement, x: number, y: number, scale: number) => void}
 */
function copyPixels(context, image, x, y, scale) {
  context.resetTransform();
  context.drawImage(image, Math.round(x), Math.round(y));
  context.scale(scale, scale);
}

/** Draws markers at one scale. Each is painted once and then copied, which is far quicker. */
export class Stamps {
  /** @param {Record<string, Vector[]>} shapes @param {number} scale Pixels to a point. */
  constructor(shapes, scale) {
    this.shapes = shapes;
    this.scale = scale;
    /** @type {Map<Marker, Map<number, HTMLCanvasElement>>} */
    this.sprites = new Map();
  }

  /** @param {Marker} marker @param {number} size */
  sprite(marker, size = marker.size) {
    const bySize = this.sprites.get(marker) ?? new Map();
    this.sprites.set(marker, bySize);
    if (!bySize.has(size)) {
      const half = Math.ceil((0.75 * size + marker.edgeWidth / 2) * this.scale);
      const context = newSurface(2 * half, 2 * half);
      context.setTransform(this.scale, 0, 0, this.scale, half, half);
      trace(context, [this.shapes[marker.shape].map(([x, y]) => [(x * size) / 2, (y * size) / 2])]);
      context.closePath();
      const { fill, edge, edgeWidth, opacity } = marker;
      Object.assign(context, { globalAlpha: opacity, lineWidth: edgeWidth, lineJoin: "round" });
      if (fill) Object.assign(context, { fillStyle: fill }).fill();
      if (edge) Object.assign(context, { strokeStyle: edge }).stroke();
      bySize.set(size, context.canvas);
    }
    return /** @type {HTMLCanvasElement} */ (bySize.get(size));
  }

  /** @param {Context} context @param {Marker} marker @param {Vector} place @param {number} size */
  draw(context, marker, [x, y], size = marker.size) {
    const { scale } = this;
    const sprite = this.sprite(marker, size);
    copyPixels(context, sprite, x * scale - sprite.width / 2, y * scale - sprite.width / 2, scale);
  }
}

/** The map between a plot's data and its points on the slide, in which y runs down. */
export class View {
  /** @param {Plot} plot */
  constructor({ box, range: [left, right, bottom, top] }) {
    this.size = vector((j) => box[2 + j]);
    /** @type {Vector} */
    this.centre = [(left + right) / 2, (bottom + top) / 2];
    /** @type {Vector} */
    this.radius = [(right - left) / 2, (bottom - top) / 2];
  }

  /** @param {number} x @param {number} y @returns {Vector} */
  toPlot(x, y) {
    const { centre, radius } = this;
    return this.fromSquare([(x - centre[0]) / radius[0], (y - centre[1]) / radius[1]]);
  }

  /** @param {Vector} place From -1 to 1. @returns {Vector} */
  fromSquare([u, v]) {
    return [((u + 1) * this.size[0]) / 2, ((v + 1) * this.size[1]) / 2];
  }

  /** @param {Vector} place */
  toData(place) {
    return vector((j) => this.centre[j] + ((2 * place[j]) / this.size[j] - 1) * this.radius[j]);
  }

  /** @param {Vector} place */
  holds(place, margin = 0) {
    return place.every((length, j) => length >= margin && length <= this.size[j] - margin);
  }
}

/** Scores along one row of a heatmap. Typed arrays keep the loop over its pixels fast. */
class ScoreRow {
  /** @param {Quadratic[]} quadratics */
  constructor(quadratics) {
    this.quadratics = quadratics;
    this.terms = new Float64Array(3 * quadratics.length);
    this.scores = new Float64Array(quadratics.length);
  }

  /** @param {number} v */
  moveTo(v) {
    this.quadratics.forEach((q, k) => {
      this.terms.set([q[0], q[1] * v + q[3], (q[2] * v + q[4]) * v + q[5]], 3 * k);
    });
  }

  /**
   * Fill `scores` for this place, and return the best class.
   * @param {number} u
   */
  score(u) {
    const { terms, scores } = this;
    let best = 0;
    for (let k = 0; k < scores.length; k++) {
      scores[k] = (terms[3 * k] * u + terms[3 * k + 1]) * u + terms[3 * k + 2];
      if (scores[k] > scores[best]) best = k;
    }
    return best;
  }
}

/** @type {(red: number, green: number, blue: number) => number} */
const packed = (red, green, blue) => (255 << 24) | (blue << 16) | (green << 8) | red;

/** @type {(image: ImageData, result: Result, outcome: Outcome, look: Look, view: View) => void} */
function shadeImage(image, { fit }, { rule, results }, { shading }, { centre, radius }) {
  const { width, height } = image;
  const { mode, label, logPeak } = shading;
  const { bias, reject } = rule;
  const [row, ...others] = [
    mode === "density" ? { ...fit, shared: false } : fit,
    ...(mode === "disagreement" ? [...results.values()].map((other) => other.fit) : []),
  ].map((shown) => new ScoreRow(quadraticsOf(shown, centre, radius)));
  const { scores } = row;
  const channels = Float64Array.from(shading.colours.flat());
  const [blank, rejected, ...colours] = [shading.blank, shading.rejected, ...shading.colours].map(
    ([red, green, blue]) => packed(red, green, blue),
  );
  const [blends, isRamp] = [mode === "blend", mode === "posterior" || mode === "density"];
  const pixels = new Int32Array(image.data.buffer);

  for (let y = 0, i = 0; y < height; y++) {
    for (const scoreRow of [row, ...others]) scoreRow.moveTo((2 * y + 1) / height - 1);
    for (let x = 0; x < width; x++, i++) {
      const u = (2 * x + 1) / width - 1;
      const best = row.score(u);
      let total = 0;
      let red = 0;
      let green = 0;
      let blue = 0;
      for (let k = 0; k < scores.length; k++) {
        const lag = scores[k] - scores[best];
        if (!(lag > FAINT_LOG)) continue;
        const weight = k === best ? 1 : Math.exp(lag);
        total += weight;
        red += weight * channels[3 * k];
        green += weight * channels[3 * k + 1];
        blue += weight * channels[3 * k + 2];
      }
      if (1 / total < reject) {
        pixels[i] = rejected;
      } else if (blends) {
        pixels[i] = packed(red / total + 0.5, green / total + 0.5, blue / total + 0.5);
      } else if (isRamp) {
        const share =
          mode === "density"
            ? total * Math.exp(scores[best] - logPeak)
            : Math.exp(scores[label] - scores[best]) / total;
        pixels[i] = colours[Math.round(Math.min(share, 1) * (colours.length - 1))];
      } else {
        const winner = winnerOf(scores, bias);
        let isAgreed = others.length > 0;
        for (const other of others) {
          other.score(u);
          isAgreed &&= winnerOf(other.scores, bias) === winner;
        }
        pixels[i] = isAgreed ? blank : colours[winner];
      }
    }
  }
}

/**
 * Return the segments along which one class's posterior crosses each level, by marching squares.
 * @type {(field: Quadratic[], label: number, levels: number[], view: View) => Vector[][][]}
 */
function contoursOf(field, label, levels, view) {
  const [columns, rows] = vector((j) => Math.ceil(view.size[j] / CONTOUR_CELL));
  const others = field.filter((_, k) => k !== label);
  const nodes = Array.from({ length: (columns + 1) * (rows + 1) }, (_, i) => {
    const u = (2 * (i % (columns + 1))) / columns - 1;
    const v = (2 * Math.floor(i / (columns + 1))) / rows - 1;
    const leads = others.map((other) => valueAt(other, u, v) - valueAt(field[label], u, v));
    const most = Math.max(...leads);
    const logOdds = -most - Math.log(sum(leads.map((lead) => Math.exp(lead - most))));
    return { place: view.fromSquare([u, v]), logOdds };
  });
  const ring = [0, 1, columns + 2, columns + 1, 0];
  return levels.map((level) => {
    const height = Math.log(level / (1 - level));
    /** @type {Vector[][]} */
    const segments = [];
    for (let i = 0; i < (columns + 1) * rows; i++) {
      /** @type {Vector[]} */
      const ends = [];
      for (let side = 0; side < 4 && i % (columns + 1) < columns; side++) {
        const [a, b] = [nodes[i + ring[side]], nodes[i + ring[side + 1]]];
        if (a.logOdds < height === b.logOdds < height) continue;
        const share = (height - a.logOdds) / (b.logOdds - a.logOdds);
        ends.push(vector((j) => a.place[j] + share * (b.place[j] - a.place[j])));
      }
      while (ends.length) segments.push(ends.splice(0, 2));
    }
    return segments;
  });
}

/** The points, painted once for all the panes of one size, and again only when they change. */
export class PointLayer {
  /** @param {Look} look @param {View} view @param {Stamps} stamps */
  constructor(look, view, stamps) {
    this.look = look;
    this.view = view;
    this.stamps = stamps;
    this.context = newSurface(...vector((j) => Math.round(view.size[j] * stamps.scale)));
    this.context.scale(stamps.scale, stamps.scale);
    /** @type {Point[]} */
    this.painted = [];
    /** @type {Map<Point, {place: Vector, size: number}>} The markers of coinciding points. */
    this.ties = new Map();
  }

  /** @param {Point} point */
  markerOf({ row, label }) {
    return row < 0 ? this.look.classes[label].point : this.look.markers[this.look.kinds[row]];
  }

  /** @param {Point[]} points */
  update(points) {
    const { context, painted, look } = this;
    if (points.length === painted.length && points.every((p, i) => p === painted[i])) return;
    this.painted = points;
    this.ties.clear();
    context.clearRect(0, 0, this.view.size[0] + 1, this.view.size[1] + 1);
    /** @type {Map<number, Map<number, Point[]>>} */
    const sites = new Map();
    const groups = [];
    for (const point of points) {
      const column = sites.get(point.x) ?? new Map();
      sites.set(point.x, column);
      if (column.has(point.y)) column.get(point.y).push(point);
      else groups.push(column.set(point.y, [point]).get(point.y));
    }
    for (const group of /** @type {Point[][]} */ (groups)) {
      const [place, marker] = [this.view.toPlot(group[0].x, group[0].y), this.markerOf(group[0])];
      if (group.length === 1) {
        this.stamps.draw(context, marker, place);
        continue;
      }
      const share = Math.min((group.length - 1) / (look.tie.count - 1), 1);
      const extra = Math.max(look.tie.size ** 2 - marker.size ** 2, 0) * share;
      const tie = { place, size: Math.round(2 * Math.sqrt(marker.size ** 2 + extra)) / 2 };
      for (const point of group) this.ties.set(point, tie);
      const { label, heldOut } = group[0];
      if (group.some((p) => p.label !== label || p.heldOut !== heldOut)) this.drawPie(group, tie);
      else this.stamps.draw(context, marker, place, tie.size);
    }
  }

  /** @param {Point[]} group @param {{place: Vector, size: number}} tie */
  drawPie(group, { place, size }) {
    const { context } = this;
    const colours = group.map((point) => this.markerOf(point).fill ?? this.look.theme.ink).sort();
    for (const colour of new Set(colours)) {
      const [start, end] = [colours.indexOf(colour), colours.lastIndexOf(colour) + 1].map(
        (index) => 2 * Math.PI * (index / colours.length - 0.25),
      );
      context.fillStyle = colour;
      trace(context, [[place]]);
      context.arc(...place, size / 2, start, end);
      context.fill();
    }
  }
}

/** One plot's two canvases. The slide's grid and other fixed marks lie between them. */
export class Painter {
  /** @param {Plot} plot @param {Look} look @param {Layers} layers @param {PointLayer} points */
  constructor(plot, look, layers, points) {
    this.plot = plot;
    this.look = look;
    this.layers = layers;
    this.points = points;
    this.view = points.view;
    this.stamps = points.stamps;
    this.heatmap = newSurface(1, 1);
    this.context = newSurface(points.context.canvas.width, points.context.canvas.height);
    this.context.scale(this.stamps.scale, this.stamps.scale);
  }

  /** @param {Lesson} lesson @param {boolean} draft */
  paintHeatmap({ outcome }, draft) {
    const { heatmap, view } = this;
    const result = outcome.results.get(this.plot.models[0]);
    if (!result || !this.layers.heatmap || this.look.compared) {
      heatmap.clearRect(0, 0, heatmap.canvas.width, heatmap.canvas.height);
      return;
    }
    const cost = view.size[0] * view.size[1] * Math.max(outcome.priors.length, 3);
    const most = Math.sqrt((draft ? DRAFT_SCORES : SHARP_SCORES) / cost);
    const density = Math.min(most, this.stamps.scale);
    const [width, height] = vector((j) => Math.ceil(view.size[j] * density));
    if (heatmap.canvas.width !== width) Object.assign(heatmap.canvas, { width, height });
    const image = heatmap.createImageData(width, height);
    shadeImage(image, result, outcome, this.look, view);
    heatmap.putImageData(image, 0, 0);
  }

  /** @param {Lesson} lesson @param {Point | undefined} lifted The point that is being dragged. */
  paintMarks({ state, outcome }, lifted) {
    const { context, layers, look, view } = this;
    const results = this.plot.models.flatMap((key) => outcome.results.get(key) ?? []);
    const result = look.compared ? undefined : results[0];
    context.clearRect(0, 0, view.size[0] + 1, view.size[1] + 1);
    const contoured = result && layers.heatmap && look.shading.mode === "posterior";
    const contours = contoured ? this.drawContours(result) : [];
    if (layers.points) this.drawPoints(state.points, lifted);
    if (result && layers.points && layers.results) this.drawDecisions(state.points, result);
    if (result && layers.ellipses) this.drawEllipses(result, outcome);
    if (layers.boundary) for (const shown of results) this.drawBoundary(shown, outcome);
    if (layers.means) this.drawMeans(outcome);
    this.labelContours(contours);
  }

  /** @param {Point[]} points @param {Point | undefined} lifted */
  drawPoints(points, lifted) {
    const { canvas } = this.points.context;
    const { context, stamps } = this;
    this.points.update(lifted ? points.filter((point) => point !== lifted) : points);
    copyPixels(context, canvas, 0, 0, stamps.scale);
    if (lifted) {
      const marker = this.points.markerOf(lifted);
      const place = this.view.toPlot(lifted.x, lifted.y);
      stamps.draw(context, marker, place, LIFTED_GROWTH * marker.size);
    }
  }

  /**
   * Ring the misclassified points, and show the predicted class of those that have none.
   * @param {Point[]} points @param {Result} result
   */
  drawDecisions(points, { decisions }) {
    const { context, stamps, look } = this;
    const { full, tight, most } = look.rings;
    /** @type {Set<{place: Vector, size: number}>} */
    const wrong = new Set();
    points.forEach((point, i) => {
      if (decisions[i] === REJECTED || decisions[i] === point.label) return;
      const place = this.view.toPlot(point.x, point.y);
      if (point.label < 0) stamps.draw(context, look.classes[decisions[i]].guess, place);
      else if (this.layers.rings) wrong.add(this.points.ties.get(point) ?? { place, size: 0 });
    });
    const sites = [...wrong];
    /** @type {(place: Vector) => boolean} */
    const isCrowded = ([x, y]) =>
      sites.filter(({ place }) => Math.hypot(place[0] - x, place[1] - y) < full.size).length > 2;
    for (const { place, size } of sites) {
      const ring = sites.length > most || isCrowded(place) ? tight : full;
      const growth = Math.max(size - look.classes[0].point.size, 0);
      stamps.draw(context, ring, place, ring.size + growth);
    }
  }

  /** @param {Result} result @param {Outcome} outcome */
  drawEllipses({ fit }, { rule }) {
    const { look, view } = this;
    for (const k of [...rule.sides].sort((a, b) => a - b)) {
      const { factors, repaired } = fit.shapes[k];
      if (!factors.length) return;
      const centre = view.toPlot(...fit.classes[k].mean);
      const paths = look.masses.map((mass) => {
        const reach = Math.sqrt(-2 * Math.log1p(-mass)) / 2;
        const [a, b = [0, 0]] = factors.map((factor) =>
          vector((j) => (reach * factor[j] * view.size[j]) / view.radius[j]),
        );
        const count = Math.min(Math.ceil(16 + 7 * Math.sqrt(Math.hypot(...a, ...b))), 2000);
        return Array.from({ length: count + 1 }, (_, i) => {
          const angle = (2 * Math.PI * i) / count;
          return vector((j) => centre[j] + a[j] * Math.cos(angle) + b[j] * Math.sin(angle));
        });
      });
      const pen = look.classes[k].ellipse;
      strokePaths(this.context, paths, repaired ? { ...pen, dashes: look.repairedDashes } : pen);
    }
  }

  /** @param {Result} result @param {Outcome} outcome */
  drawBoundary({ model, fit, line }, { rule }) {
    const { view, look } = this;
    const step = (2 * BOUNDARY_STEP) / Math.max(...view.size);
    const traced = boundariesOf(quadraticsOf(fit, view.centre, view.radius), rule.bias, step);
    const paths = traced.map((path) => path.map((place) => view.fromSquare(place)));
    strokePaths(this.context, paths, look.boundaries[model.key]);
    if (line && look.normal && paths.length) this.drawNormal(line.w, paths.flat(), look.normal);
  }

  /** @param {Vector} w @param {Vector[]} boundary @param {NonNullable<Look["normal"]>} normal */
  drawNormal(w, boundary, { pen, length, size }) {
    const { context } = this;
    // The points crowd about the middle of the line, so the arrow stands nearer its upper end.
    boundary.sort((a, b) => 0.37 * (a[0] - b[0]) - (a[1] - b[1]));
    const [lower, upper] = [boundary[0], boundary[boundary.length - 1]];
    const { text } = this.look.theme;
    const reach = Math.min(length, this.view.size[1] / 4);
    const arrows = [0.78, 0.7, 0.6, 0.5].map((share) =>
      [0, reach, reach + 0.8 * text].map((distance) =>
        vector((j) => {
          const start = lower[j] + share * (upper[j] - lower[j]);
          return start + ((j ? -distance : distance) * w[j]) / Math.hypot(...w);
        }),
      ),
    );
    const [tail, tip, label] = arrows.find((a) => this.view.holds(a[2], 0.6 * text)) ?? arrows[3];
    drawArrow(context, tail, tip, pen);
    this.write("w", label, size, "bold");
  }

  /** @param {Outcome} outcome */
  drawMeans({ training }) {
    const { classes } = this.look;
    for (let layer = 0; layer < classes[0].mean.length; layer++) {
      training.classes.forEach(({ count, mean }, k) => {
        if (count)
          this.stamps.draw(this.context, classes[k].mean[layer], this.view.toPlot(...mean));
      });
    }
  }

  /** @param {Result} result */
  drawContours({ fit }) {
    const { label, levels, contour } = this.look.shading;
    if (fit.possible.length < 2 || !fit.possible.includes(label)) return [];
    const field = quadraticsOf(fit, this.view.centre, this.view.radius);
    const contours = contoursOf(field, label, levels, this.view);
    strokePaths(this.context, contours.flat(), contour);
    return contours;
  }

  /**
   * Label each level at a place on its contour that is clear of the edges and of other labels.
   * @param {Vector[][][]} contours
   */
  labelContours(contours) {
    const { context, look, view } = this;
    const { text, background } = look.theme;
    /** @type {Vector[]} */
    const taken = [];
    contours.forEach((segments, i) => {
      const place = [0.2, 0.8, 0.3, 0.7, 0.1, 0.9, 0.4, 0.6, 0.5]
        .flatMap((share) => segments[Math.floor(share * segments.length)]?.slice(0, 1) ?? [])
        .filter((place) => view.holds(place, 1.2 * text))
        .find(([x, y]) =>
          taken.every(([p, q]) => Math.abs(x - p) > 2.8 * text || Math.abs(y - q) > 1.5 * text),
        );
      if (!place) return;
      taken.push(place);
      const label = String(look.shading.levels[i]);
      const width = 0.6 * text * label.length;
      Object.assign(context, { fillStyle: background, globalAlpha: 0.8 });
      context.fillRect(place[0] - width / 2, place[1] - 0.6 * text, width, 1.2 * text);
      context.globalAlpha = 1;
      this.write(label, place, text, "normal");
    });
  }

  /**
   * Draw a note's arrow, and return how far its text has to move, or null if its anchor is gone.
   * @param {Note} note @param {Lesson} lesson @returns {Vector | null}
   */
  placeNote(note, { state, outcome }) {
    const { view } = this;
    const point = state.points.find(({ row }) => row === note.point);
    const rows = note.mean === null ? null : outcome.training.classes[note.mean];
    const anchor = point ? view.toPlot(point.x, point.y) : rows?.count && view.toPlot(...rows.mean);
    if (!anchor || !view.holds(anchor)) return null;
    const { halfSize } = note;
    const middle = vector((j) => {
      const wanted = note.middle[j] + anchor[j] - note.anchor[j];
      return Math.min(Math.max(wanted, halfSize[j] + 2), view.size[j] - halfSize[j] - 2);
    });
    const shaft = vector((j) => anchor[j] - middle[j]);
    const { pen, gap } = this.look.noteArrow;
    const start = Math.min(...vector((j) => halfSize[j] && halfSize[j] / Math.abs(shaft[j])));
    const stop = 1 - gap / Math.hypot(...shaft);
    if (note.arrow && start < stop) {
      const [tail, tip] = [start, stop].map((share) => vector((j) => middle[j] + share * shaft[j]));
      drawArrow(this.context, tail, tip, pen);
    }
    return vector((j) => middle[j] - note.middle[j]);
  }

  /** @param {Vector} place Of the pointer, which shows in the other panes too. */
  drawCrosshair([x, y]) {
    const { accent, background } = this.look.theme;
    /** @type {Vector[][]} */
    const arms = [0, 1, 2, 3].map((turn) => {
      const [cos, sin] = [Math.cos((turn * Math.PI) / 2), Math.sin((turn * Math.PI) / 2)];
      return [5, 12].map((reach) => [x + reach * cos, y + reach * sin]);
    });
    strokePaths(this.context, arms, { colour: background, width: 4, dashes: [] });
    strokePaths(this.context, arms, { colour: accent, width: 1.8, dashes: [] });
  }

  /** @param {string} text @param {Vector} middle @param {number} size @param {string} weight */
  write(text, [x, y], size, weight) {
    const font = `${weight} ${size}px "DejaVu Sans", Verdana, sans-serif`;
    Object.assign(this.context, { font, fillStyle: this.look.theme.ink, textAlign: "center" });
    this.context.fillText(text, x, y + 0.36 * size);
  }
}
