/** Aids drawn on the stage. None of them is part of the label. */

import { pathThrough } from "../geometry/paths.ts";
import type { Point, Shape, Size } from "../geometry/shapes.ts";
import { colourOf } from "../state/classes.ts";
import { view } from "../state/viewport.ts";
import type { Place } from "../sync/types.ts";
import type { Touch } from "../tools/tool.ts";

type Context = CanvasRenderingContext2D;

/** Screen pixels as frame pixels. */
export function px(length: number): number {
  return length / view.value.scale;
}

export function drawHandles(context: Context, points: Point[], colour: string): void {
  const path = new Path2D();
  for (const [x, y] of points) {
    path.moveTo(x + px(3.5), y);
    path.arc(x, y, px(3.5), 0, 2 * Math.PI);
  }
  context.fillStyle = "#ffffff";
  context.fill(path);
  strokeWith(context, path, colour, px(1.5));
}

export function drawCrosshair(context: Context, [x, y]: Point, { width, height }: Size): void {
  const path = new Path2D(`M ${x} 0 V ${height} M 0 ${y} H ${width}`);
  strokeWith(context, path, "#ffffff66", px(1));
}

/** Dims what lies outside it, where nothing needs labelling. */
export function drawRegionOfInterest(context: Context, { roi, width, height }: Place): void {
  if (!roi) return;
  const outside = pathThrough(roi.map(([x, y]) => [x * width, y * height]));
  outside.rect(0, 0, width, height);
  context.fillStyle = "#10131880";
  context.fill(outside, "evenodd");
}

export function drawRubberBand(
  context: Context,
  points: Point[],
  touch: Touch | null,
  blank: Pick<Shape, "kind" | "class_id" | "width">,
): void {
  const colour = colourOf(blank.class_id);
  const [first, last] = [points[0], points.at(-1)];
  if (touch && blank.width) drawRing(context, touch.point, blank.width);
  if (!first || !last) return;
  const isPolygon = blank.kind === "polygon";
  const placed = isPolygon && points.length === 2 ? points : [last];
  const ahead = touch ? [touch.point, ...(isPolygon ? [first] : [])] : [];
  context.setLineDash([px(5), px(4)]);
  strokeWith(context, pathThrough([...placed, ...ahead]), colour, px(1.5));
  context.setLineDash([]);
  drawHandles(context, [first, last], colour);
}

export function drawStroke(
  context: Context,
  points: Point[],
  touch: Touch | null,
  width: number,
  colour: string,
): void {
  // Repeating the first point makes a single click show as a dot.
  strokeWith(context, pathThrough([...points.slice(0, 1), ...points]), `${colour}77`, width);
  if (touch) drawRing(context, touch.point, width);
}

export function strokeWith(context: Context, path: Path2D, colour: string, width: number): void {
  context.strokeStyle = colour;
  context.lineWidth = width;
  context.stroke(path);
}

function drawRing(context: Context, [x, y]: Point, diameter: number): void {
  const ring = new Path2D();
  ring.arc(x, y, diameter / 2, 0, 2 * Math.PI);
  strokeWith(context, ring, "#00000099", px(2.5));
  strokeWith(context, ring, "#ffffff", px(1));
}
