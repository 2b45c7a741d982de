// The data that pgm_explorer/export/web writes into a page. Only the type checker reads this file.
// Lengths are in the slide's points, and positions in the data's units unless a comment says so.

/**
 * @typedef {[number, number]} Vector
 * @typedef {[number, number, number, number]} Quadruple
 */

/**
 * @typedef {object} Statistics Of one class, as in `ClassStatistics`.
 * @property {number} count
 * @property {Vector} mean
 * @property {Vector} remainder What `mean` lost to rounding.
 * @property {Vector[]} root The scatter matrix is rootᵀ root.
 * @property {Vector} low
 * @property {Vector} high
 */

/**
 * @typedef {object} Table The rows that the panes show, in the order in which they are drawn.
 * @property {number[]} x
 * @property {number[]} y
 * @property {number[]} labels -1 for no class.
 * @property {number[]} heldOut The indices of the rows that are not trained on.
 * @property {(Statistics | null)[]} unseen For each class, its training rows that are not here.
 */

/**
 * @typedef {object} Model
 * @property {string} key
 * @property {string} name
 * @property {Vector | null} blend Its pooling and shrinkage, or null for nearest mean.
 * @property {boolean} unbiased
 * @property {boolean} standardise
 * @property {(number | null)[]} parameters The count, for each number of classes with points.
 * @property {Vector} score How many training rows it gets right, and how many it decides.
 */

/**
 * @typedef {object} Study What the fits and the decisions depend on.
 * @property {number} table An index into `Deck.tables`.
 * @property {boolean} sameUnits
 * @property {number[] | null} priors
 * @property {Model[]} models
 * @property {number} threshold
 * @property {number} reject
 * @property {number[]} positives Of two classes, the one that comes first here is positive.
 * @property {Vector} origin From which w₀ is measured.
 * @property {number} grid The step to which edits snap, or 0.
 */

/**
 * @typedef {object} Marker A `Symbol`.
 * @property {string} shape
 * @property {number} size
 * @property {string | null} fill
 * @property {string | null} edge
 * @property {number} edgeWidth
 * @property {number} opacity
 */

/** @typedef {{colour: string, width: number, dashes: number[]}} Pen */

/**
 * @typedef {object} ClassLook
 * @property {string} name
 * @property {Marker} point
 * @property {Marker} guess For a point with no class that is predicted to be in this one.
 * @property {Marker[]} mean From the bottom layer up.
 * @property {Pen} ellipse
 */

/**
 * @typedef {object} Shading
 * @property {"blend" | "posterior" | "regions" | "density" | "disagreement"} mode
 * @property {number[][]} colours The red, green and blue of each class, or of each step of a ramp.
 * @property {number[]} blank Where the models agree.
 * @property {number[]} rejected
 * @property {number} label The class whose posterior is shown.
 * @property {number} logPeak The top of the density's scale.
 * @property {number[]} levels Of the posterior's contours.
 * @property {Pen} contour
 */

/**
 * @typedef {object} Look
 * @property {ClassLook[]} classes
 * @property {Marker[]} markers
 * @property {number[]} kinds For each row of the table, an index into `markers`.
 * @property {{count: number, size: number}} tie The marker for this many points has this size.
 * @property {{full: Marker, tight: Marker, most: number}} rings Crowded rings are tight.
 * @property {Shading} shading
 * @property {number[]} masses
 * @property {number[]} repairedDashes
 * @property {Record<string, Pen>} boundaries By model.
 * @property {{pen: Pen, length: number, size: number} | null} normal The arrow for w.
 * @property {{pen: Pen, gap: number}} noteArrow
 * @property {{ink: string, background: string, accent: string, text: number}} theme
 * @property {boolean} compared All the models share one pane.
 */

/**
 * @typedef {object} Layers
 * @property {boolean} points
 * @property {boolean} means
 * @property {boolean} ellipses
 * @property {boolean} heatmap
 * @property {boolean} boundary
 * @property {boolean} rings
 * @property {boolean} results
 */

/**
 * @typedef {object} Note One that follows a point or a mean. Its places are in the plot's points.
 * @property {string} name The class of its elements in the picture.
 * @property {number | null} point A row of the table.
 * @property {number | null} mean
 * @property {Vector} anchor
 * @property {Vector} middle
 * @property {Vector} halfSize Zero if it has no text.
 * @property {boolean} arrow
 */

/**
 * @typedef {object} Plot
 * @property {string[]} models
 * @property {Quadruple} box Its x, y, width and height on the slide.
 * @property {Quadruple} range Left, right, bottom and top.
 * @property {Note[]} notes
 * @property {string} label For a screen reader.
 */

/** @typedef {"parameters" | "accuracy" | "rejected" | "w1" | "w2" | "w0" | "level"} Quantity */

/**
 * @typedef {object} Layout
 * @property {number} width
 * @property {number} height
 * @property {number} picture An index among the page's templates.
 * @property {Plot[]} plots Only the live ones.
 * @property {(string | [string, Quantity])[][]} captions Lines of text and of models' numbers.
 */

/**
 * @typedef {object} Step
 * @property {string} description
 * @property {Layout[]} layouts The slide's own, and perhaps another for a phone held upright.
 * @property {Layers | null} layers Null if it is only a picture.
 */

/** @typedef {{steps: Step[], live: {study: Study, look: Look} | null}} Slide */

/**
 * @typedef {object} Deck
 * @property {Slide[]} slides
 * @property {Table[]} tables
 * @property {Record<string, Vector[]>} shapes The outlines of markers of size 2.
 */

export {};
