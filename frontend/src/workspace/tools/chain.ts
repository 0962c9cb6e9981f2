/**
 * Lines and polygons: click point by point, or drag to draw freehand. The shape joins the drawing
 * as soon as it covers something, so an unfinished one is saved and submitted like any other.
 */

import { distance, isSound, type Point, type Shape } from "../geometry/shapes.ts";
import { drawRubberBand } from "../stage/guides.ts";
import type { Drawing } from "../state/drawing.ts";
import { classId, lineWidth } from "../state/store.ts";
import type { Tool, ToolMaker } from "./tool.ts";

type Blank = Omit<Shape, "points" | "origin">;

const FREEHAND_STEP = 1.5; // times the pointer's reach

export const blankLine = (): Blank => ({
  kind: "polyline",
  class_id: classId.value,
  width: lineWidth.value,
});

export const lineTool: ToolMaker = (drawing) => chainTool(new Chain(drawing, blankLine));

export const polygonTool: ToolMaker = (drawing) =>
  chainTool(new Chain(drawing, () => ({ kind: "polygon", class_id: classId.value })));

export const ignoreTool: ToolMaker = (drawing) =>
  chainTool(new Chain(drawing, () => ({ kind: "polygon", class_id: null })));

/** A shape that grows point by point. It follows undo and redo, since it reads the drawing. */
export class Chain {
  /** The first points, while they cover nothing yet. */
  #seed: Point[] = [];
  /** Which shape is ours: its first point survives every edit that keeps the chain open. */
  #first: Point | undefined;
  /** Our shape as it was before the points that are still uncommitted. */
  #base: Shape | null | undefined;

  constructor(
    readonly drawing: Drawing,
    readonly blank: () => Blank,
  ) {}

  get #shape(): Shape | null {
    const { selected } = this.drawing;
    return selected?.points[0] === this.#first ? selected : null;
  }

  get points(): Point[] {
    return this.#shape?.points ?? this.#seed;
  }

  extend(more: Point[]): void {
    const points = [...this.points, ...more];
    const shape: Shape = { ...(this.#shape ?? this.blank()), points, origin: "drawn" };
    this.#seed = isSound(shape) ? [] : points;
    if (this.#seed.length) return;
    if (this.#base === undefined) this.#base = this.#shape;
    this.#first = points[0];
    this.drawing.preview(this.#base, shape);
  }

  commit(): void {
    if (this.#base !== undefined) this.drawing.commit();
    this.#base = undefined;
  }

  finish(): boolean {
    const wasOpen = this.points.length > 0;
    this.commit();
    this.#seed = [];
    this.#first = undefined;
    return wasOpen;
  }

  stepBack(): boolean {
    this.commit();
    return this.#seed.pop() !== undefined;
  }
}

function chainTool(chain: Chain): Tool {
  let stroke: { beganChain: boolean; isFreehand: boolean } | null = null;

  return {
    down({ point, reach }) {
      const { points } = chain;
      const closing = chain.blank().kind === "polygon" && points.length > 2 ? [points[0]] : [];
      const ends = [points.at(-1), ...closing];
      if (ends.some((end) => end && distance(end, point) <= reach)) return void chain.finish();
      stroke = { beganChain: !points.length, isFreehand: false };
      chain.extend([point]);
    },
    drag({ point, reach }) {
      const last = chain.points.at(-1);
      if (!stroke || !last || distance(last, point) < FREEHAND_STEP * reach) return;
      stroke.isFreehand = true;
      chain.extend([point]);
    },
    up({ point }) {
      const last = chain.points.at(-1);
      if (stroke?.isFreehand && last && distance(last, point) > 0) chain.extend([point]);
      chain.commit();
      if (stroke?.beganChain && stroke.isFreehand && chain.points.length > 2) chain.finish();
      stroke = null;
    },
    finish() {
      stroke = null;
      return chain.finish();
    },
    stepBack: () => chain.stepBack(),
    guide: (context, touch) => drawRubberBand(context, chain.points, touch, chain.blank()),
  };
}
