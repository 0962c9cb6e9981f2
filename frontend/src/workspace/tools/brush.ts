import { edited } from "../geometry/editing.ts";
import { pixelsOf, strokePixels } from "../geometry/raster.ts";
import { bounds, edgesOf, overlap, type Point, type Shape, type Size } from "../geometry/shapes.ts";
import { asMask, pixelCount, type Spans, union, without } from "../geometry/spans.ts";
import { drawStroke } from "../stage/guides.ts";
import { colourOf } from "../state/classes.ts";
import { brushWidth, classId } from "../state/store.ts";
import type { Tool, ToolMaker } from "./tool.ts";

/** Adds to the picked shape, or to the mask last painted if the class is still the same. */
export const brushTool: ToolMaker = (drawing, frame) => {
  const target = (): Shape | null => {
    const { picked, selected } = drawing;
    return (
      picked ?? (selected?.kind === "mask" && selected.class_id === classId.value ? selected : null)
    );
  };
  const colour = () => colourOf((target() ?? { class_id: classId.value }).class_id);
  return strokeTool(frame, colour, (pixels) => {
    const old = target();
    const fresh: Shape = { ...asMask(pixels), class_id: classId.value, origin: "drawn" };
    drawing.put(old, old ? withPixels(old, union(pixelsOf(old, frame), pixels)) : fresh);
  });
};

/** Cuts into the picked shape, or else into every shape. What it cuts becomes a mask. */
export const eraserTool: ToolMaker = (drawing, frame) =>
  strokeTool(
    frame,
    () => "#ffffff",
    (pixels) => {
      const reach = edgesOf(asMask(pixels).points);
      const cut = (shape: Shape): Shape[] => {
        if (!overlap(bounds(shape), reach)) return [shape];
        const before = pixelsOf(shape, frame);
        const rest = without(before, pixels);
        if (pixelCount(rest) === pixelCount(before)) return [shape];
        return rest.size ? [withPixels(shape, rest)] : [];
      };
      const { picked, shapes } = drawing;
      const after = shapes.map((shape) => (picked && shape !== picked ? [shape] : cut(shape)));
      if (after.every(([shape], index) => shape === shapes[index])) return;
      drawing.replaceAll(after.flat());
      if (picked) drawing.pick(after[shapes.indexOf(picked)]?.[0] ?? null);
    },
  );

function withPixels(shape: Shape, pixels: Spans): Shape {
  return edited(shape, { ...asMask(pixels), width: undefined });
}

function strokeTool(frame: Size, colour: () => string, apply: (pixels: Spans) => void): Tool {
  let points: Point[] = [];

  function finish(): boolean {
    const pixels = strokePixels(points, brushWidth.value, frame);
    points = [];
    if (pixels.size) apply(pixels);
    return false;
  }

  return {
    down({ point }) {
      points = [point];
    },
    drag({ point }) {
      if (points.length) points.push(point);
    },
    up: finish,
    finish,
    guide: (context, touch) => drawStroke(context, points, touch, brushWidth.value, colour()),
  };
}
