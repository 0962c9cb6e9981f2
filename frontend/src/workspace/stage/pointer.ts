/** Mouse and pen go to the active tool. Fingers, the wheel and the other buttons move the view. */

import { shapeAt } from "../geometry/paths.ts";
import { distance, inFrame, type Point } from "../geometry/shapes.ts";
import { follow, Signal } from "../state/signal.ts";
import { hovered, isPanning, marks, openSheet, toolName } from "../state/store.ts";
import { panBy, toFrame, zoomBy } from "../state/viewport.ts";
import { activeTool, finishGesture } from "../tools/active.ts";
import type { Tool, Touch } from "../tools/tool.ts";
import { px } from "./guides.ts";

const REACH = { mouse: 6, pen: 9 };
const ZOOM_PER_WHEEL_PIXEL = 0.002;
const PIXELS_PER_WHEEL_LINE = 33;

export const pointer = new Signal<Touch | null>(null);

export function followPointer(stage: HTMLElement): void {
  /** The pointers that are moving the view, and where each was last. */
  const panning = new Map<number, Point>();
  let pressedTool: Tool | null = null;
  let pressedAt: Point = [0, 0];

  function onStage({ clientX, clientY }: MouseEvent): Point {
    const { left, top } = stage.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }

  function touchOf(event: PointerEvent): Touch | null {
    const frame = openSheet()?.task.frame;
    if (!frame || event.pointerType === "touch") return null;
    const reach = px(event.pointerType === "pen" ? REACH.pen : REACH.mouse);
    return { point: inFrame(toFrame(onStage(event)), frame), reach, isAlt: event.altKey };
  }

  stage.addEventListener("pointerdown", (event) => {
    const touch = touchOf(event);
    if (pressedTool) return; // a palm resting beside the pen
    stage.setPointerCapture(event.pointerId);
    pressedAt = onStage(event);
    if (touch && event.button === 0 && !isPanning.value) {
      pressedTool = activeTool();
      pressedTool.down?.(touch);
    } else panning.set(event.pointerId, pressedAt);
    pointer.value = touch;
  });

  stage.addEventListener("pointermove", (event) => {
    if (panning.has(event.pointerId)) return moveView(panning, event.pointerId, onStage(event));
    const touch = touchOf(event);
    if (!touch) return;
    if (pressedTool === activeTool()) pressedTool.drag?.(touch);
    hovered.value = pressedTool ? null : shapeAt(marks.value.shapes, touch.point, touch.reach);
    pointer.value = touch;
  });

  function release(event: PointerEvent): void {
    if (panning.delete(event.pointerId)) {
      const isRightClick = event.button === 2 && distance(pressedAt, onStage(event)) < REACH.mouse;
      if (isRightClick) finishGesture();
    } else if (event.pointerType !== "touch") {
      const touch = event.type === "pointerup" ? touchOf(event) : null;
      if (touch && pressedTool === activeTool()) pressedTool.up?.(touch);
      else pressedTool?.finish?.();
      pressedTool = null;
    }
    pointer.value = touchOf(event);
  }
  stage.addEventListener("pointerup", release);
  stage.addEventListener("pointercancel", release);
  stage.addEventListener("pointerleave", () => {
    pointer.value = hovered.value = null;
  });
  stage.addEventListener("contextmenu", (event) => event.preventDefault());
  stage.addEventListener("wheel", (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? PIXELS_PER_WHEEL_LINE : 1);
    // A pinch on a touchpad arrives as small steps with Ctrl.
    const boost = event.ctrlKey && Math.abs(pixels) < 50 ? 5 : 1;
    zoomBy(Math.exp(-pixels * boost * ZOOM_PER_WHEEL_PIXEL), onStage(event));
    pointer.value = null;
  });

  follow([pointer, isPanning, toolName, marks], () => {
    const own = pointer.value && activeTool().cursor?.(pointer.value);
    stage.style.cursor = isPanning.value ? "grab" : (own ?? "crosshair");
  });
}

/** One pointer pans. Two fingers also pinch. */
function moveView(panning: Map<number, Point>, id: number, to: Point): void {
  const from = panning.get(id) as Point;
  const other = [...panning].find(([otherId]) => otherId !== id)?.[1];
  panning.set(id, to);
  if (other) zoomBy(distance(other, to) / (distance(other, from) || 1), other);
  else panBy(to[0] - from[0], to[1] - from[1]);
  pointer.value = null;
}
