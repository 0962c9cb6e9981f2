import { pathOf } from "../geometry/paths.ts";
import { bounds, type Edges, overlap, type Shape, verticesOf } from "../geometry/shapes.ts";
import { colourOf, nameOf } from "../state/classes.ts";
import { drawHandles, px, strokeWith } from "./guides.ts";

type Context = CanvasRenderingContext2D;

// More name tags than this hide the road.
const MOST_TAGS = 12;
// A casing doubles the cost of a shape, which a crowded frame cannot afford.
const MOST_CASINGS = 100;
const MOST_HANDLES = 2000;

/** Suggestions that await a verdict are dashed. */
export function drawShapes(
  context: Context,
  shapes: Shape[],
  visible: Edges,
  isSuggesting: boolean,
): void {
  const shown = shapes.filter((shape) => overlap(bounds(shape), visible));
  for (const shape of shown) {
    if (shown.length <= MOST_CASINGS) drawCasing(context, shape);
    const isOpen = isSuggesting && shape.origin === "suggested";
    context.setLineDash(isOpen ? [px(6), px(4)] : []);
    drawShape(context, shape);
  }
  context.setLineDash([]);
  if (shown.length > MOST_TAGS) return;
  for (const shape of shown) if (shape.class_id !== null) drawTag(context, shape, visible);
}

/** Marks the hovered or selected shape. */
export function drawEmphasis(
  context: Context,
  shape: Shape,
  visible: Edges,
  withHandles: boolean,
): void {
  strokeWith(context, pathOf(shape), "#ffffff", px(1.5));
  drawTag(context, shape, visible);
  const vertices = withHandles ? verticesOf(shape) : [];
  if (vertices.length <= MOST_HANDLES) drawHandles(context, vertices, colourOf(shape.class_id));
}

/** Sets an outline off against the road, whether its colour is light or dark. */
function drawCasing(context: Context, shape: Shape): void {
  if (shape.kind === "polyline" || shape.kind === "mask") return;
  const green = Number.parseInt(colourOf(shape.class_id).slice(3, 5), 16);
  context.setLineDash([]);
  strokeWith(context, pathOf(shape), green < 120 ? "#ffffff80" : "#00000059", px(3));
}

function drawShape(context: Context, shape: Shape): void {
  const [path, colour] = [pathOf(shape), colourOf(shape.class_id)];
  if (shape.kind === "polyline") {
    strokeWith(context, path, `${colour}66`, shape.width ?? 1);
    strokeWith(context, path, colour, px(1));
    return;
  }
  context.fillStyle = shape.class_id === null ? "#10131899" : `${colour}26`;
  context.fill(path, "evenodd");
  // A mask can be as fine as the crack itself, which a bold outline would hide.
  strokeWith(context, path, colour, px(shape.class_id === null || shape.runs ? 1 : 1.75));
}

/** Names the class, so that colour is never the only cue. */
function drawTag(context: Context, shape: Shape, [left, top, right]: Edges): void {
  const text = [nameOf(shape.class_id), shape.severity].filter(Boolean).join(" · ");
  const [x, y] = tagAnchor(shape);
  context.save();
  context.font = "600 11px 'Inter Variable', sans-serif";
  const width = context.measureText(text).width + 21;
  context.translate(Math.min(Math.max(x, left), right - px(width)), Math.max(y, top + px(20)));
  context.scale(px(1), px(1));
  context.fillStyle = "#101318d9";
  context.beginPath();
  context.roundRect(0, -20, width, 17, 4);
  context.fill();
  context.fillStyle = colourOf(shape.class_id);
  context.fillRect(5, -15, 7, 7);
  context.fillStyle = "#ffffff";
  context.fillText(text, 16, -7.5);
  context.restore();
}

/** The highest point, since a corner of the bounds can lie far from a slanting crack. */
function tagAnchor(shape: Shape): [number, number] {
  const [left, top] = bounds(shape);
  if (shape.kind === "mask") return [left + (shape.runs?.[0] ?? 0), top];
  return [shape.points.reduce((a, b) => (b[1] < a[1] ? b : a))[0], top];
}
