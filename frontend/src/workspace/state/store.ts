/** What the workspace shows. Tools and commands write it; the stage and the panels follow it. */

import type { Shape } from "../geometry/shapes.ts";
import type { Heat } from "../sync/types.ts";
import { Drawing } from "./drawing.ts";
import type { Sheet } from "./sheet.ts";
import { Signal } from "./signal.ts";

export type Phase = "loading" | "ready" | "unreadable" | "empty" | "paused" | "failed";
export type ToolName =
  "select" | "box" | "line" | "trace" | "polygon" | "brush" | "eraser" | "ignore";
export type HeatKind = "off" | "probability" | "uncertainty";

export const phase = new Signal<Phase>("loading");
/** Why the phase is "unreadable" or "failed". */
export const trouble = new Signal("");
export const sheet = new Signal<Sheet | null>(null);
/** The sheet whose picture and shapes have reached the screen. No other may be submitted. */
export const painted = new Signal<Sheet | null>(null);
export const previous = new Signal<Sheet | null>(null);
/** A copy of the current drawing's marks, so that followers need not change drawings. */
export const marks = new Signal(new Drawing([]).marks.value);
export const hovered = new Signal<Shape | null>(null);

export const toolName = new Signal<ToolName>("box");
export const classId = new Signal<number | null>(null);
export const lineWidth = new Signal(8);
export const brushWidth = new Signal(32);

export const NEUTRAL_STRICTNESS = 0.5;
export const strictness = new Signal(NEUTRAL_STRICTNESS);
export const thresholds = new Signal<Record<number, number>>({});
export const heatKind = new Signal<HeatKind>("off");
export const heat = new Signal<(Heat & { pictures: Record<string, HTMLImageElement> }) | null>(
  null,
);
export const brightness = new Signal(1);
export const contrast = new Signal(1);
export const isPeeking = new Signal(false);
export const isPanning = new Signal(false);

/** The sheet that can be drawn on and submitted right now. */
export function openSheet(): Sheet | null {
  return phase.value === "ready" && painted.value === sheet.value ? sheet.value : null;
}
