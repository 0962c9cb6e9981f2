/** How far the loop is from its next step. */

import { element, find } from "../../shared/dom.ts";
import { acknowledged } from "../sync/outbox.ts";
import { request } from "../sync/server.ts";
import { counted } from "./parts.ts";

interface Status {
  labels_until_training: number | null;
  blind_labels_until_verdict: number | null;
  training: boolean;
  scoring: { done: number; total: number } | null;
  candidate: { number: number; url: string } | null;
}

const INTERVAL_MS = 20_000;
const AFTER_SUBMIT_MS = 1500;

export function followLearning(): void {
  let isDue = false;
  async function refresh(): Promise<void> {
    isDue = false;
    const status = await request<Status>("GET", "learning/status/").catch(() => null);
    if (status) find("#learning").replaceChildren(...partsOf(status));
  }
  acknowledged.watch(() => {
    if (!isDue) setTimeout(refresh, AFTER_SUBMIT_MS);
    isDue = true;
  });
  setInterval(() => document.hidden || refresh(), INTERVAL_MS);
  void refresh();
}

function partsOf(status: Status): HTMLElement[] {
  const { candidate, blind_labels_until_verdict: blind } = status;
  const texts = [progressOf(status), blind ? `${counted(blind, "blind label")} to a verdict` : ""];
  const parts: HTMLElement[] = [element("span", {}, texts.filter(Boolean).join(" · "))];
  if (candidate) {
    const link = { className: "badge accent", href: candidate.url };
    parts.push(element("a", link, `Model ${candidate.number} awaits approval`));
  }
  return parts;
}

function progressOf({ training, scoring, labels_until_training: labels }: Status): string {
  if (training) return "Training a new model";
  if (scoring) return `Scoring: ${Math.floor((100 * scoring.done) / (scoring.total || 1))}%`;
  if (labels === null) return "";
  return labels ? `${counted(labels, "label")} to the next training` : "Training is due";
}
