/** A shape's pixels are those whose centres lie in it, as in annotation/geometry/raster.py. */

import { bounds, type Point, perShape, type Shape, type Size, sidesOf } from "./shapes.ts";
import { addSpan, type Span, type Spans } from "./spans.ts";

const firstCentreFrom = (edge: number) => Math.ceil(edge - 0.5);

export function pixelsOf(shape: Shape, frame: Size): Spans {
  if (shape.kind === "mask") return maskPixels(shape);
  if (shape.kind === "polyline") return strokePixels(shape.points, shape.width ?? 1, frame);
  const spans: Spans = new Map();
  fill(spans, sidesOf(shape), frame);
  return spans;
}

export const maskPixels = perShape((mask): Spans => {
  const [left, top, right] = bounds(mask);
  const width = right - left;
  const spans: Spans = new Map();
  let reached = 0;
  for (const [index, length] of (mask.runs ?? []).entries()) {
    const end = reached + length;
    for (let row = Math.floor(reached / width); index % 2 && row * width < end; row++) {
      const [from, to] = [Math.max(0, reached - row * width), Math.min(width, end - row * width)];
      addSpan(spans, top + row, [left + from, left + to]);
    }
    reached = end;
  }
  return spans;
});

/** A line with round ends: a disc at each point, and a band between each two. */
export function strokePixels(points: Point[], width: number, frame: Size): Spans {
  const spans: Spans = new Map();
  const radius = width / 2;
  for (const [index, [x, y]] of points.entries()) {
    for (let row = firstCentreFrom(y - radius); row + 0.5 <= y + radius; row++) {
      const reach = Math.sqrt(Math.max(0, radius ** 2 - (row + 0.5 - y) ** 2));
      addBetween(spans, row, [x - reach, x + reach], frame);
    }
    const next = points[index + 1];
    if (next) fill(spans, bandSides([x, y], next, radius), frame);
  }
  return spans;
}

function bandSides([x0, y0]: Point, [x1, y1]: Point, radius: number): [Point, Point][] {
  const scale = radius / (Math.hypot(x1 - x0, y1 - y0) || 1);
  const [dx, dy] = [(y0 - y1) * scale, (x1 - x0) * scale];
  const points: Point[] = [
    [x0 + dx, y0 + dy],
    [x1 + dx, y1 + dy],
    [x1 - dx, y1 - dy],
    [x0 - dx, y0 - dy],
  ];
  return sidesOf({ kind: "polygon", points, class_id: null, origin: "drawn" });
}

function fill(spans: Spans, sides: [Point, Point][], frame: Size): void {
  const crossings = new Map<number, number[]>();
  for (const [[x0, y0], [x1, y1]] of sides) {
    for (let row = firstCentreFrom(Math.min(y0, y1)); row + 0.5 < Math.max(y0, y1); row++) {
      const x = x0 + ((row + 0.5 - y0) / (y1 - y0)) * (x1 - x0);
      crossings.set(row, [...(crossings.get(row) ?? []), x]);
    }
  }
  for (const [row, xs] of crossings) {
    xs.sort((a, b) => a - b);
    while (xs.length > 1) addBetween(spans, row, xs.splice(0, 2) as Span, frame);
  }
}

function addBetween(spans: Spans, row: number, [from, to]: Span, frame: Size): void {
  if (row < 0 || row >= frame.height) return;
  const start = Math.max(0, firstCentreFrom(from));
  addSpan(spans, row, [start, Math.min(frame.width, firstCentreFrom(to))]);
}
