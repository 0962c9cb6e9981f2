/** What the model offers on request: other thresholds, heat maps and its doubts. */

import { element } from "../../shared/dom.ts";
import { say, sayError } from "../state/notices.ts";
import type { Sheet } from "../state/sheet.ts";
import { follow } from "../state/signal.ts";
import {
  heat,
  heatKind,
  NEUTRAL_STRICTNESS,
  openSheet,
  sheet,
  strictness,
  thresholds,
} from "../state/store.ts";
import { centreOn, fitScale } from "../state/viewport.ts";
import { framePath, request } from "../sync/server.ts";
import type { Heat, Suggestions } from "../sync/types.ts";
import { activeTool } from "../tools/active.ts";

const SPOT_ZOOM = 3;

let isAsking = false;
let spotsVisited = 0;

export function followModel(): void {
  follow([sheet], () => {
    heat.value = null;
    spotsVisited = 0;
    strictness.value = NEUTRAL_STRICTNESS;
    thresholds.value = sheet.value?.task.suggestions?.thresholds ?? {};
  });
  follow([sheet, heatKind], () => {
    if (heatKind.value !== "off") void loadHeat();
  });
}

export function hasModel(): boolean {
  return Boolean(sheet.value?.task.suggestions);
}

/** Asks one at a time, and again if the slider has moved meanwhile. */
export async function setStrictness(wanted: number): Promise<void> {
  if (!openSheet()?.isSuggesting) return;
  strictness.value = wanted;
  if (isAsking) return;
  isAsking = true;
  const current = openSheet() as Sheet;
  const path = `${framePath(current.task.frame.id, "suggestions")}?strictness=${wanted}`;
  const found = await request<Suggestions>("GET", path).catch(sayError);
  isAsking = false;
  if (!found || openSheet() !== current || !current.isSuggesting) return;
  activeTool().finish?.();
  const asked = found.shapes.filter((shape) => current.classIds.includes(shape.class_id ?? 0));
  current.drawing.offer(asked);
  current.suggestionsShown = asked.length;
  thresholds.value = found.thresholds;
  if (strictness.value !== wanted) await setStrictness(strictness.value);
}

export function cycleHeat(): void {
  const next = { off: "probability", probability: "uncertainty", uncertainty: "off" } as const;
  heatKind.value = next[heatKind.value];
}

/** Each call goes on to the next spot. */
export async function visitLeastCertain(): Promise<void> {
  await loadHeat();
  const spots = heat.value?.least_certain;
  if (!spots) return;
  const index = spotsVisited++ % spots.length;
  const spot = spots[index];
  if (!spot) return say("The model has no doubts about this frame.");
  centreOn(spot, Math.max(1, SPOT_ZOOM * fitScale()));
  say(`Least certain spot ${index + 1} of ${spots.length}. F shows the whole frame.`);
}

async function loadHeat(): Promise<void> {
  const current = sheet.value;
  if (!current || !hasModel() || heat.value) return;
  const found = await request<Heat>("GET", framePath(current.task.frame.id, "heat")).catch(
    sayError,
  );
  if (!found) return;
  const pictures = {
    probability: element("img", { src: found.probability }),
    uncertainty: element("img", { src: found.uncertainty }),
  };
  await Promise.all(Object.values(pictures).map((picture) => picture.decode()));
  if (sheet.value === current) heat.value = { ...found, pictures };
}
