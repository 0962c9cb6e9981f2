import { clamp, type Edges, type Point, type Size } from "../geometry/shapes.ts";
import { Signal } from "./signal.ts";

/** A frame pixel `p` lies at `p * scale + (x, y)` CSS pixels on the stage. */
export interface View {
  x: number;
  y: number;
  scale: number;
}

const MARGIN = 12;
const MOST_SCALE = 32;
const LEAST_VISIBLE = 80;

export const view = new Signal<View>({ x: 0, y: 0, scale: 1 });
export const stageSize = new Signal<Size>({ width: 1, height: 1 });
let frame: Size = { width: 1, height: 1 };
let fittedView = view.value;

export function toFrame([x, y]: Point): Point {
  const { scale, x: left, y: top } = view.value;
  return [(x - left) / scale, (y - top) / scale];
}

export function visibleEdges(): Edges {
  return [...toFrame([0, 0]), ...toFrame([stageSize.value.width, stageSize.value.height])];
}

export function fitScale(): number {
  const { width, height } = stageSize.value;
  const room = (side: number) => Math.max(1, side - 2 * MARGIN);
  return Math.min(room(width) / frame.width, room(height) / frame.height, MOST_SCALE);
}

export function fit(size: Size = frame): void {
  frame = size;
  centreOn([frame.width / 2, frame.height / 2], fitScale());
  fittedView = view.value;
}

export function resizeStage(size: Size): void {
  const wasFitted = view.value === fittedView;
  stageSize.value = size;
  if (wasFitted) fit();
}

export function centreOn([x, y]: Point, scale = view.value.scale): void {
  const [midX, midY] = middle();
  view.value = { x: midX - x * scale, y: midY - y * scale, scale };
}

export function zoomBy(factor: number, anchor: Point = middle()): void {
  const scale = clamp(view.value.scale * factor, fitScale() / 2, MOST_SCALE);
  const [x, y] = toFrame(anchor);
  moveTo({ x: anchor[0] - x * scale, y: anchor[1] - y * scale, scale });
}

export function panBy(dx: number, dy: number): void {
  moveTo({ ...view.value, x: view.value.x + dx, y: view.value.y + dy });
}

/** Keeps a part of the frame on the stage. */
function moveTo({ x, y, scale }: View): void {
  const { width, height } = stageSize.value;
  view.value = {
    x: clamp(x, LEAST_VISIBLE - frame.width * scale, width - LEAST_VISIBLE),
    y: clamp(y, LEAST_VISIBLE - frame.height * scale, height - LEAST_VISIBLE),
    scale,
  };
}

function middle(): Point {
  return [stageSize.value.width / 2, stageSize.value.height / 2];
}
