/** Changes made by key or from a panel, and not with a tool on the stage. */

import { edited, moved } from "../geometry/editing.ts";
import { clamp, type Point, type Severity, type Shape } from "../geometry/shapes.ts";
import type { Drawing } from "../state/drawing.ts";
import type { Signal } from "../state/signal.ts";
import { brushWidth, classId, hovered, lineWidth, openSheet, toolName } from "../state/store.ts";
import { activeTool, finishGesture } from "../tools/active.ts";

export const WIDTHS = { least: 1, most: 300 };

export function onDrawing(change: (drawing: Drawing) => void): void {
  const current = openSheet();
  if (current) change(current.drawing);
}

/** The shape that was just drawn keeps its class: a digit then chooses the next one's. */
export function chooseClass(id: number): void {
  classId.value = id;
  const picked = openSheet()?.drawing.picked;
  if (!picked) finishGesture();
  else if (picked.class_id !== id) changeSelected((shape) => edited(shape, { class_id: id }));
}

export function remove(shape: Shape | null): void {
  finishGesture();
  onDrawing((drawing) => {
    if (shape && drawing.shapes.includes(shape)) {
      drawing.replaceAll(drawing.shapes.filter((each) => each !== shape));
    }
  });
}

export function removeChosen(): void {
  onDrawing((drawing) => remove(drawing.picked ?? hovered.value ?? drawing.selected));
}

export function clearSuggestions(): void {
  finishGesture();
  onDrawing((drawing) => {
    const own = drawing.shapes.filter((shape) => shape.origin !== "suggested");
    if (own.length < drawing.shapes.length) drawing.replaceAll(own);
  });
}

export function setSeverity(severity: Severity | undefined): void {
  changeSelected((shape) => edited(shape, { severity }));
}

export function nudge(by: Point): void {
  const frame = openSheet()?.task.frame;
  if (frame) changeSelected((shape) => moved(shape, by, frame), "nudge");
}

export function undo(): void {
  if (!activeTool().stepBack?.()) onDrawing((drawing) => drawing.undo());
}

export function widthInUse(): Signal<number> {
  return ["brush", "eraser"].includes(toolName.value) ? brushWidth : lineWidth;
}

/** Also widens the selected line, which is how a traced crack gets its true width. */
export function setWidth(wanted: number): void {
  const width = clamp(Math.round(wanted), WIDTHS.least, WIDTHS.most);
  widthInUse().value = width;
  if (widthInUse() === lineWidth && openSheet()?.drawing.selected?.kind === "polyline") {
    changeSelected((shape) => edited(shape, { width }), "width");
  }
}

export function stepWidth(direction: 1 | -1): void {
  const { value } = widthInUse();
  setWidth(value + direction * Math.max(1, value / 5));
}

function changeSelected(change: (shape: Shape) => Shape, gesture?: string): void {
  onDrawing((drawing) => {
    const { selected, isMidDrag } = drawing;
    if (selected && !isMidDrag) drawing.put(selected, change(selected), gesture);
  });
}
