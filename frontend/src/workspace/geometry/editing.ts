import {
  bounds,
  clamp,
  edgesOf,
  inFrame,
  type Point,
  type Shape,
  type Size,
  verticesOf,
} from "./shapes.ts";

/** A changed copy. What a model or a file gave is from then on marked as edited. */
export function edited(shape: Shape, changes: Partial<Shape>): Shape {
  return { ...shape, ...changes, origin: shape.origin === "drawn" ? "drawn" : "edited" };
}

export function boxCorners(a: Point, b: Point): Point[] {
  const [left, top, right, bottom] = edgesOf([a, b]);
  return [
    [left, top],
    [right, bottom],
  ];
}

/** Moves by whole pixels, which a mask needs, and stops at the frame's edges. */
export function moved(shape: Shape, [dx, dy]: Point, frame: Size): Shape {
  const [left, top, right, bottom] = edgesOf(shape.points);
  const byX = clamp(Math.round(dx), -left, frame.width - right);
  const byY = clamp(Math.round(dy), -top, frame.height - bottom);
  return edited(shape, {
    points: shape.points.map(([x, y]) => inFrame([x + byX, y + byY], frame)),
  });
}

export function withVertexAt(shape: Shape, index: number, point: Point): Shape {
  if (shape.kind !== "box") return edited(shape, { points: shape.points.with(index, point) });
  const opposite = verticesOf(shape)[(index + 2) % 4] as Point;
  return edited(shape, { points: boxCorners(opposite, point) });
}

export function withNewVertex(shape: Shape, index: number, point: Point): Shape {
  return edited(shape, { points: shape.points.toSpliced(index, 0, point) });
}

export function withoutVertex(shape: Shape, index: number): Shape {
  return edited(shape, { points: shape.points.toSpliced(index, 1) });
}

export function centreOf(shape: Shape): Point {
  const [left, top, right, bottom] = bounds(shape);
  return [(left + right) / 2, (top + bottom) / 2];
}
