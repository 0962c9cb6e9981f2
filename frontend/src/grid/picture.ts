import { element } from "../shared/dom.ts";
import { pathOf } from "../workspace/geometry/paths.ts";
import { bounds, clamp, type Edges } from "../workspace/geometry/shapes.ts";
import { imageUrl } from "../workspace/sync/server.ts";
import type { Patch } from "./state.ts";

export const CONTEXT = 3;
export const WIDE_CONTEXT = 9;

/** A square of `times` the patch's side around it, pushed inside the frame. */
function contextOf({ region, frame }: Patch, times: number): Edges {
  const [left, top, right, bottom] = bounds(region);
  const side = Math.min(times * Math.max(right - left, bottom - top), frame.width, frame.height);
  const x = Math.round(clamp((left + right - side) / 2, 0, frame.width - side));
  const y = Math.round(clamp((top + bottom - side) / 2, 0, frame.height - side));
  return [x, y, x + side, y + side];
}

export async function loadPicture(patch: Patch, times: number): Promise<HTMLImageElement | null> {
  const crop = contextOf(patch, times).map(Math.round).join();
  const picture = element("img", { src: imageUrl(patch.frame, { crop, size: "1024" }), alt: "" });
  return picture.decode().then(
    () => picture,
    () => null,
  );
}

/** To lay over the picture: dims the context, and outlines the finding unless `colour` is null. */
export function overlay(patch: Patch, times: number, colour: string | null): HTMLCanvasElement {
  const size = 120 * times;
  const canvas = element("canvas", { width: size, height: size });
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  const [left, top, right] = contextOf(patch, times);
  const scale = size / (right - left);
  context.fillStyle = "#0000002e";
  context.fillRect(0, 0, size, size);
  context.setTransform(scale, 0, 0, scale, -left * scale, -top * scale);

  const [x0, y0, x1, y1] = bounds(patch.region);
  context.clearRect(x0, y0, x1 - x0, y1 - y0);
  context.lineWidth = 2 / scale;
  context.strokeStyle = "#ffffffb3";
  context.stroke(pathOf(patch.region));
  context.lineWidth = 3 / scale;
  context.lineJoin = "round";
  context.strokeStyle = colour ?? "transparent";
  for (const shape of patch.shapes) context.stroke(pathOf(shape));
  return canvas;
}
