import { moved, withNewVertex, withoutVertex, withVertexAt } from "../geometry/editing.ts";
import { contains, shapeAt } from "../geometry/paths.ts";
import {
  distance,
  distanceToSide,
  isSound,
  type Point,
  type Shape,
  sidesOf,
  verticesOf,
} from "../geometry/shapes.ts";
import type { ToolMaker, Touch } from "./tool.ts";

interface Grip {
  shape: Shape;
  from: Point;
  hasMoved: boolean;
  draggedTo(point: Point): Shape;
}

/** Drag a shape to move it, a vertex to reshape it, or a side to add one. Alt-click removes one. */
export const selectTool: ToolMaker = (drawing, frame) => {
  let grip: Grip | null = null;

  function gripAt(touch: Touch): Pick<Grip, "shape" | "draggedTo"> | null {
    const { selected } = drawing;
    const vertex = vertexAt(selected, touch);
    if (selected && vertex >= 0) {
      return { shape: selected, draggedTo: (point) => withVertexAt(selected, vertex, point) };
    }
    const side = sideAt(selected, touch);
    if (selected && side >= 0) {
      return { shape: selected, draggedTo: (point) => withNewVertex(selected, side + 1, point) };
    }
    const [x, y] = touch.point;
    const shape = shapeAt(drawing.shapes, touch.point, touch.reach);
    return shape && { shape, draggedTo: (to) => moved(shape, [to[0] - x, to[1] - y], frame) };
  }

  function finish(): boolean {
    if (grip) drawing.commit();
    grip = null;
    return false;
  }

  return {
    down(touch) {
      const { selected } = drawing;
      const vertex = vertexAt(selected, touch);
      if (touch.isAlt && selected && selected.kind !== "box" && vertex >= 0) {
        const simpler = withoutVertex(selected, vertex);
        if (isSound(simpler)) drawing.put(selected, simpler);
        return;
      }
      const found = gripAt(touch);
      drawing.pick(found?.shape ?? null);
      grip = found && { ...found, from: touch.point, hasMoved: false };
    },
    drag({ point, reach }) {
      if (!grip) return;
      grip.hasMoved ||= distance(grip.from, point) > reach / 2;
      const changed = grip.draggedTo(point);
      if (grip.hasMoved && isSound(changed)) drawing.preview(grip.shape, changed);
    },
    up: finish,
    finish,
    stepBack: finish,
    cursor(touch) {
      if (vertexAt(drawing.selected, touch) >= 0) return "crosshair";
      if (sideAt(drawing.selected, touch) >= 0) return "copy";
      const isOverShape = drawing.shapes.some((shape) => contains(shape, touch.point, touch.reach));
      return isOverShape ? "move" : "default";
    },
  };
};

function vertexAt(shape: Shape | null, { point, reach }: Touch): number {
  const distances = shape ? verticesOf(shape).map((vertex) => distance(vertex, point)) : [];
  return distances.indexOf(distances.reduce((a, b) => Math.min(a, b), reach));
}

/** A line is all sides, so there only their middles add a vertex, and the rest moves the line. */
function sideAt(shape: Shape | null, { point, reach }: Touch): number {
  if (shape?.kind === "polygon") {
    return sidesOf(shape).findIndex((side) => distanceToSide(point, side) <= reach / 2);
  }
  if (shape?.kind !== "polyline") return -1;
  return sidesOf(shape).findIndex(
    ([[x0, y0], [x1, y1]]) => distance(point, [(x0 + x1) / 2, (y0 + y1) / 2]) <= reach,
  );
}
