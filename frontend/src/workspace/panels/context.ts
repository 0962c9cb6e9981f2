/** Where the frame lies, why it was chosen, and what stands on the stage in its absence. */

import { element, find } from "../../shared/dom.ts";
import { show } from "../flow/showing.ts";
import { follow } from "../state/signal.ts";
import { marks, openSheet, painted, phase, sheet, trouble } from "../state/store.ts";
import type { Place } from "../sync/types.ts";
import { station } from "./parts.ts";

const PURPOSES: Record<string, string> = {
  teach: "Teaches the model",
  inspect: "Inspection",
  blind: "Blind check",
  audit: "Audit",
  second_opinion: "Second opinion",
  rework: "Sent back",
  review: "Review",
  correction: "Correction",
  opened: "Your choice",
};

export function followContext(): void {
  const root = find("#workspace");
  follow([sheet], () => {
    const task = sheet.value?.task;
    find("#place").replaceChildren(...(task ? placeParts(task.frame) : []));
    find("#reason").textContent = task?.reason ?? "";
    const badge = find("#purpose");
    badge.textContent = sheet.value?.submitted
      ? "Correction"
      : (PURPOSES[task?.purpose ?? ""] ?? "");
    badge.className = `badge ${task?.purpose === "rework" ? "warning" : "accent"}`;
    root.classList.toggle("idle", !task);
  });
  follow([painted, sheet, phase, marks], () => {
    const task = openSheet()?.task;
    root.dataset.state = phase.value;
    root.dataset.shapes = String(marks.value.shapes.length);
    if (task) Object.assign(root.dataset, { frameId: task.frame.id, purpose: task.purpose });
    else delete root.dataset.frameId;
  });
  follow([trouble], () => {
    for (const each of document.querySelectorAll(".trouble")) each.textContent = trouble.value;
  });
  find("#try-again").onclick = () => sheet.value && show(sheet.value);
}

function placeParts({ road, section, station_m, lane, survey, path }: Place): HTMLElement[] {
  const details = [
    station_m !== null && station(station_m),
    lane && `lane ${lane}`,
    survey !== road && survey,
    path,
  ];
  return [
    element("strong", {}, road === section ? road : `${road} › ${section}`),
    element("span", { className: "muted" }, details.filter(Boolean).join(" · ")),
  ];
}
