/** Shapes as the server stores them: see annotation/geometry/shapes.py. They are never mutated. */

export type Point = [x: number, y: number];
export type Edges = [left: number, top: number, right: number, bottom: number];
export type Severity = "low" | "medium" | "high";

export interface Size {
  width: number;
  height: number;
}

export interface Shape {
  kind: "box" | "polyline" | "polygon" | "mask";
  class_id: number | null;
  points: Point[];
  origin: "drawn" | "suggested" | "edited" | "imported";
  width?: number;
  runs?: number[];
  severity?: Severity;
}

/** Remembers what a function gives for each shape, for as long as that shape lives. */
export function perShape<T>(compute: (shape: Shape) => T): (shape: Shape) => T {
  const known = new WeakMap<Shape, T>();
  return (shape) => {
    if (!known.has(shape)) known.set(shape, compute(shape));
    return known.get(shape) as T;
  };
}

export function edgesOf(points: Point[], margin = 0): Edges {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const [x, y] of points) {
    left = Math.min(left, x);
    top = Math.min(top, y);
    right = Math.max(right, x);
    bottom = Math.max(bottom, y);
  }
  return [left - margin, top - margin, right + margin, bottom + margin];
}

export const bounds = perShape((shape) => edgesOf(shape.points, (shape.width ?? 0) / 2));

export function area([left, top, right, bottom]: Edges): number {
  return Math.max(0, right - left) * Math.max(0, bottom - top);
}

export function overlap(a: Edges, b: Edges): number {
  const [left, top] = [Math.max(a[0], b[0]), Math.max(a[1], b[1])];
  return area([left, top, Math.min(a[2], b[2]), Math.min(a[3], b[3])]);
}

export function distance(a: Point, b: Point): number {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}

export function clamp(value: number, least: number, most: number): number {
  return Math.min(Math.max(value, least), most);
}

/** The nearest point in the frame, rounded so that the server stores exactly this. */
export function inFrame([x, y]: Point, { width, height }: Size): Point {
  return [Math.round(clamp(x, 0, width) * 100) / 100, Math.round(clamp(y, 0, height) * 100) / 100];
}

/** Whether a shape covers something. The server refuses those that do not. */
export function isSound({ kind, points }: Shape): boolean {
  const [left, top, right, bottom] = edgesOf(points);
  if (kind === "polyline") return right > left || bottom > top;
  return right > left && bottom > top && points.length >= (kind === "polygon" ? 3 : 2);
}

/** The points at which a shape can be reshaped: a box's four corners, or its vertices. */
export function verticesOf(shape: Shape): Point[] {
  if (shape.kind === "mask") return [];
  if (shape.kind !== "box") return shape.points;
  const [left, top, right, bottom] = bounds(shape);
  return [
    [left, top],
    [right, top],
    [right, bottom],
    [left, bottom],
  ];
}

/** Each pair of neighbouring vertices. */
export function sidesOf(shape: Shape): [Point, Point][] {
  const vertices = verticesOf(shape);
  const sides = vertices.map((from, index): [Point, Point] => [
    from,
    vertices[(index + 1) % vertices.length] as Point,
  ]);
  return shape.kind === "polyline" ? sides.slice(0, -1) : sides;
}

export function distanceToSide(point: Point, [[x0, y0], [x1, y1]]: [Point, Point]): number {
  const [dx, dy] = [x1 - x0, y1 - y0];
  const along = clamp(
    ((point[0] - x0) * dx + (point[1] - y0) * dy) / (dx * dx + dy * dy || 1),
    0,
    1,
  );
  return distance(point, [x0 + along * dx, y0 + along * dy]);
}
