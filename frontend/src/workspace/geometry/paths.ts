/** Shapes as canvas paths, in frame pixels, and which of them lies under a point. */

import { maskPixels } from "./raster.ts";
import { area, bounds, overlap, type Point, perShape, type Shape, verticesOf } from "./shapes.ts";
import { rowWithout, type Spans } from "./spans.ts";

const probe = document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;

export function pathThrough(points: Point[], path = new Path2D()): Path2D {
  for (const [index, [x, y]] of points.entries()) path[index ? "lineTo" : "moveTo"](x, y);
  return path;
}

export const pathOf = perShape((shape): Path2D => {
  if (shape.kind === "polyline") return pathThrough(shape.points);
  const path = new Path2D();
  for (const loop of shape.kind === "mask" ? outlines(maskPixels(shape)) : [verticesOf(shape)]) {
    pathThrough(loop, path).closePath();
  }
  return path;
});

export function contains(shape: Shape, [x, y]: Point, reach: number): boolean {
  if (!overlap(bounds(shape), [x - reach, y - reach, x + reach, y + reach])) return false;
  probe.lineWidth = (shape.width ?? 0) + 2 * reach;
  probe.lineCap = probe.lineJoin = "round";
  const isInside = shape.kind !== "polyline" && probe.isPointInPath(pathOf(shape), x, y, "evenodd");
  return isInside || probe.isPointInStroke(pathOf(shape), x, y);
}

/** The smallest, so that a shape inside another can be reached. */
export function shapeAt(shapes: Shape[], point: Point, reach: number): Shape | null {
  const under = shapes.filter((shape) => contains(shape, point, reach));
  return under.sort((a, b) => area(bounds(a)) - area(bounds(b)))[0] ?? null;
}

/** Closed loops along the pixel edges between set and unset. */
function outlines(spans: Spans): Point[][] {
  const keyOf = ([x, y]: Point) => y * 2 ** 24 + x;
  const leaving = new Map<number, Point[]>();
  const link = (from: Point, to: Point) =>
    leaving.set(keyOf(from), [...(leaving.get(keyOf(from)) ?? []), to]);
  for (const [y, row] of spans) {
    for (const [start, end] of row) {
      link([start, y + 1], [start, y]);
      link([end, y], [end, y + 1]);
    }
    for (const [start, end] of rowWithout(row, spans.get(y - 1))) link([start, y], [end, y]);
    for (const [start, end] of rowWithout(row, spans.get(y + 1)))
      link([end, y + 1], [start, y + 1]);
  }

  const loops: Point[][] = [];
  for (const exits of leaving.values()) {
    const loop: Point[] = [];
    for (let at = exits.pop(); at; at = leaving.get(keyOf(at))?.pop()) {
      const continuesStraight = loop.at(-1)?.[0] === at[0] && loop.at(-2)?.[0] === at[0];
      if (continuesStraight) loop.pop();
      loop.push(at);
    }
    if (loop.length) loops.push(loop);
  }
  return loops;
}
