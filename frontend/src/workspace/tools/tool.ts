import type { Point } from "../geometry/shapes.ts";
import type { Drawing } from "../state/drawing.ts";
import type { Place } from "../sync/types.ts";

/** The pointer as a tool sees it. */
export interface Touch {
  /** In frame pixels, kept inside the frame. */
  point: Point;
  /** How near counts as "on" something: a few screen pixels, in frame pixels. */
  reach: number;
  isAlt: boolean;
}

/** One tool at work on one frame. A new one is made whenever the tool or the frame changes. */
export interface Tool {
  down?(touch: Touch): void;
  drag?(touch: Touch): void;
  up?(touch: Touch): void;
  /** Ends what is under way and keeps it. Says whether a shape had been left open. */
  finish?(): boolean;
  /** Takes back a step that the drawing does not hold yet. Says whether there was one. */
  stepBack?(): boolean;
  /** Draws guides, in frame pixels. */
  guide?(context: CanvasRenderingContext2D, touch: Touch | null): void;
  cursor?(touch: Touch): string;
}

export type ToolMaker = (drawing: Drawing, frame: Place) => Tool;
