import { boxCorners } from "../geometry/editing.ts";
import { shapeAt } from "../geometry/paths.ts";
import { distance, isSound, type Point, type Shape } from "../geometry/shapes.ts";
import { drawCrosshair } from "../stage/guides.ts";
import { classId } from "../state/store.ts";
import type { ToolMaker } from "./tool.ts";

/** A drag draws a box, even inside another shape. A click picks the shape under it. */
export const boxTool: ToolMaker = (drawing, frame) => {
  let corner: Point | null = null;

  function finish(): boolean {
    if (corner) drawing.commit();
    corner = null;
    return false;
  }

  return {
    down({ point }) {
      corner = point;
    },
    drag({ point, reach }) {
      if (!corner) return;
      const points = boxCorners(corner, point);
      const box: Shape = { kind: "box", class_id: classId.value, points, origin: "drawn" };
      if (isSound(box) && distance(corner, point) > reach) drawing.preview(null, box);
      else drawing.revert();
    },
    up({ point, reach }) {
      if (corner && distance(corner, point) <= reach) {
        drawing.pick(shapeAt(drawing.shapes, point, reach));
      }
      finish();
    },
    finish,
    guide(context, touch) {
      if (touch) drawCrosshair(context, touch.point, frame);
    },
  };
};
