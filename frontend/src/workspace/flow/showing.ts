/** Puts frames on the stage, one after another. */

import { countWorkingTime } from "../state/clock.ts";
import { say } from "../state/notices.ts";
import type { Sheet } from "../state/sheet.ts";
import { classId, hovered, marks, painted, phase, sheet, trouble } from "../state/store.ts";
import { fit } from "../state/viewport.ts";
import { send } from "../sync/outbox.ts";
import { framePath, insist, pause, request, setup } from "../sync/server.ts";
import { onTakenOver, takeUp } from "../sync/tabs.ts";
import type { Task } from "../sync/types.ts";
import { nextSheet, prefetch, putBack, saveDraft, sheetFor, startFeed } from "./feed.ts";

const EMPTY_QUEUE_RETRY_MS = 5000;

const chosenTaskPath = setup.review
  ? `workspace/revisions/${setup.review}/task/`
  : setup.frame && framePath(setup.frame, "task");
const queueNames = chosenTaskPath ? [] : [`queue-${setup.survey}`];
const followed = new WeakSet<Sheet>();
// Counts changes of frame, so that a slow load cannot overwrite a later one.
let turn = 0;

export async function start(): Promise<void> {
  onTakenOver(() => {
    turn++;
    phase.value = "paused";
  });
  takeUp(...queueNames);
  startFeed();
  countWorkingTime((seconds) => {
    if (painted.value) painted.value.seconds += seconds;
  });
  painted.watch(() => painted.value && !chosenTaskPath && setTimeout(prefetch));
  // What an earlier visit left unsent goes first, so that the server's answers include it.
  await send();
  await showNext();
}

export function clearStage(): void {
  turn++;
  phase.value = "loading";
  sheet.value = null;
}

export async function showNext(): Promise<void> {
  clearStage();
  const mine = turn;
  try {
    while (turn === mine) {
      const next = await (chosenTaskPath ? chosenSheet(chosenTaskPath) : nextSheet());
      if (next && turn === mine) return await show(next);
      if (next) return putBack(next);
      if (turn === mine) phase.value = "empty";
      await pause(EMPTY_QUEUE_RETRY_MS);
    }
  } catch (error) {
    trouble.value = (error as Error).message;
    phase.value = "failed";
  }
}

export async function show(next: Sheet): Promise<void> {
  const mine = ++turn;
  phase.value = "loading";
  if (!followed.has(next)) followSheet(next);
  takeUp(...queueNames, `frame-${next.task.frame.id}`);
  if (!next.task.offered_class_ids.includes(classId.value ?? 0)) {
    classId.value = next.task.offered_class_ids[0] ?? null;
  }
  hovered.value = null;
  marks.value = next.drawing.marks.value;
  sheet.value = next;
  fit(next.task.frame);
  const failure = await next.picture.decode().catch((error: Error) => error);
  if (turn !== mine) return;
  trouble.value = failure?.message ?? "";
  phase.value = failure ? "unreadable" : "ready";
}

async function chosenSheet(path: string): Promise<Sheet> {
  return sheetFor(await insist(() => request<Task>("GET", path)));
}

function followSheet(added: Sheet): void {
  followed.add(added);
  added.drawing.marks.watch(() => {
    if (sheet.value === added) marks.value = added.drawing.marks.value;
  });
  added.drawing.saved.watch(() => saveDraft(added));
  if (!added.draft) return;
  say("Your unfinished drawing is back.", "info", {
    label: "Start again",
    run() {
      if (sheet.value !== added) return;
      added.parentKey = added.task.start?.key ?? null;
      added.drawing.replaceAll([...added.firstShapes]);
    },
  });
}
