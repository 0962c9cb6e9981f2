import { distance, type Point } from "../geometry/shapes.ts";
import { drawRubberBand } from "../stage/guides.ts";
import { sayError } from "../state/notices.ts";
import { openSheet } from "../state/store.ts";
import { framePath, request } from "../sync/server.ts";
import { blankLine, Chain } from "./chain.ts";
import type { ToolMaker } from "./tool.ts";

/**
 * Two clicks, and the server finds the crack between them. The line is straight until it has, so
 * the clicks are kept even without a connection.
 */
export const traceTool: ToolMaker = (drawing, frame) => {
  const chain = new Chain(drawing, blankLine);
  let underWay = 0;

  async function follow(start: Point, end: Point): Promise<void> {
    const straight = drawing.selected;
    underWay++;
    const path = framePath(frame.id, "trace");
    const line = await request<{ points: Point[] }>("POST", path, { start, end }).catch(sayError);
    underWay--;
    // Once the frame is submitted, its label stays as it was seen.
    if (!line || !straight || openSheet()?.drawing !== drawing) return;
    drawing.refine(straight, { ...straight, points: line.points });
  }

  return {
    down({ point, reach }) {
      const start = chain.points[0];
      if (start && distance(start, point) <= reach) return;
      chain.extend([point]);
      if (!start) return;
      chain.finish();
      void follow(start, point);
    },
    finish: () => chain.finish(),
    stepBack: () => chain.stepBack(),
    guide: (context, touch) => drawRubberBand(context, chain.points, touch, blankLine()),
    cursor: () => (underWay ? "progress" : "crosshair"),
  };
};
