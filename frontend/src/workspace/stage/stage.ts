/** Three canvases, so that a moving pointer repaints neither the picture nor the shapes. */

import { find } from "../../shared/dom.ts";
import { follow } from "../state/signal.ts";
import * as store from "../state/store.ts";
import { resizeStage, view, visibleEdges } from "../state/viewport.ts";
import { activeTool } from "../tools/active.ts";
import { drawRegionOfInterest } from "./guides.ts";
import { keepPainted } from "./layer.ts";
import { followPointer, pointer } from "./pointer.ts";
import { drawEmphasis, drawShapes } from "./shapes.ts";

type Context = CanvasRenderingContext2D;

const MANY_POINTS = 600;
const HEAT_OPACITY = 0.6;
// From here on single pixels show as squares, which tells more than a blur.
const PIXEL_SCALE = 6;

const { sheet, phase, marks, heat, heatKind, hovered, isPeeking, toolName } = store;

export function setUpStage(): void {
  const stage = find("#stage");
  const canvas = (name: string) => find<HTMLCanvasElement>(`canvas.${name}`, stage);
  const measure = () => resizeStage({ width: stage.clientWidth, height: stage.clientHeight });
  new ResizeObserver(measure).observe(stage);
  measure();

  keepPainted(canvas("picture"), [sheet, phase], paintPicture);
  keepPainted(canvas("marks"), [sheet, phase, marks, heat, heatKind], paintMarks, isCrowded);
  const widths = [store.lineWidth, store.brushWidth];
  keepPainted(canvas("guides"), [phase, marks, hovered, pointer, toolName, ...widths], paintGuides);
  followPointer(stage);

  follow([isPeeking], () => stage.classList.toggle("peeking", isPeeking.value));
  follow([store.brightness, store.contrast], () => {
    const [brightness, contrast] = [store.brightness.value, store.contrast.value];
    const isPlain = brightness === 1 && contrast === 1;
    canvas("picture").style.filter = isPlain
      ? ""
      : `brightness(${brightness}) contrast(${contrast})`;
  });
}

function isCrowded(): boolean {
  const { shapes } = marks.value;
  return shapes.reduce((sum, shape) => sum + (shape.runs ?? shape.points).length, 0) > MANY_POINTS;
}

function shownSheet() {
  return phase.value === "ready" ? sheet.value : null;
}

function paintPicture(context: Context): void {
  const shown = shownSheet();
  const level = shown?.picture.levelFor(view.value.scale * devicePixelRatio);
  if (!shown || !level) return;
  context.imageSmoothingEnabled = view.value.scale < PIXEL_SCALE;
  context.drawImage(level, 0, 0, shown.task.frame.width, shown.task.frame.height);
}

function paintMarks(context: Context): void {
  const shown = shownSheet();
  store.painted.value = shown;
  if (!shown) return;
  drawRegionOfInterest(context, shown.task.frame);
  const picture = heat.value?.pictures[heatKind.value];
  if (picture && heat.value) {
    const { cell } = heat.value;
    const { width, height } = shown.task.frame;
    context.globalAlpha = HEAT_OPACITY;
    context.drawImage(picture, 0, 0, width / cell, height / cell, 0, 0, width, height);
    context.globalAlpha = 1;
  }
  drawShapes(context, marks.value.shapes, visibleEdges(), shown.isSuggesting);
}

function paintGuides(context: Context): void {
  if (!shownSheet()) return;
  const { shapes, selected, isPicked } = marks.value;
  const isSelecting = toolName.value === "select";
  if (hovered.value && shapes.includes(hovered.value)) {
    drawEmphasis(context, hovered.value, visibleEdges(), false);
  }
  if (selected && (isPicked || isSelecting)) {
    drawEmphasis(context, selected, visibleEdges(), isSelecting);
  }
  activeTool().guide?.(context, pointer.value);
}
