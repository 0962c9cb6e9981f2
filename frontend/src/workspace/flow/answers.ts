/** The ways to be done with a frame. None waits for the server. */

import { isDistress } from "../state/classes.ts";
import type { Sheet } from "../state/sheet.ts";
import { openSheet, phase, previous, sheet } from "../state/store.ts";
import type { Letter } from "../sync/letters.ts";
import { letters, post, send, waiting } from "../sync/outbox.ts";
import { newKey, pause, RETRY_MS, setup } from "../sync/server.ts";
import { finishGesture } from "../tools/active.ts";
import { putBack } from "./feed.ts";
import { clearStage, show, showNext } from "./showing.ts";

export function submit(question = ""): void {
  const current = openSheet();
  if (!current) return;
  finishGesture();
  const { task, drawing, parentKey } = current;
  if (drawing.shapes === current.submitted && !question) {
    moveOn(current, dropDraft(current));
    return;
  }
  const key = newKey();
  const body = {
    key,
    question,
    shapes: drawing.shapes,
    class_ids: current.classIds,
    assignment: task.assignment,
    parent_key: parentKey,
    suggestions_shown: current.isSuggesting ? current.suggestionsShown : 0,
    seconds: current.seconds,
  };
  Object.assign(current, { parentKey: key, submitted: drawing.shapes, seconds: 0 });
  moveOn(current, postFor(current, "submit", "POST", body));
}

/** Regions to ignore stay, and so does what the person marked that is no distress. */
export function markIntact(): void {
  const current = openSheet();
  if (!current) return;
  finishGesture();
  const { drawing, isSuggesting } = current;
  const kept = drawing.shapes.filter(
    (shape) => !isDistress(shape.class_id) && !(isSuggesting && shape.origin === "suggested"),
  );
  if (kept.length < drawing.shapes.length) drawing.replaceAll(kept);
  submit();
}

export function canSkip(): boolean {
  return openSheet() !== null || phase.value === "unreadable";
}

export function skip(reason: string): void {
  const current = sheet.value;
  if (!current || !canSkip()) return;
  finishGesture();
  const assignment = current.openAssignment;
  const body = { assignment, reason };
  moveOn(current, assignment ? postFor(current, "skip", "POST", body) : dropDraft(current));
}

export function goBack(): void {
  const last = previous.value;
  if (!last || phase.value === "paused") return;
  finishGesture();
  if (sheet.value) putBack(sheet.value);
  previous.value = null;
  void show(last);
}

function postFor(
  { task }: Sheet,
  action: Letter["action"],
  method: string,
  body?: Letter["body"],
): Promise<void> {
  const expectsConflict = task.purpose === "second_opinion";
  const { id: frame, path: frameName } = task.frame;
  return post({ action, method, frame, frameName, body, expectsConflict });
}

function dropDraft(current: Sheet): Promise<void> {
  return postFor(current, "draft", "DELETE");
}

function moveOn(done: Sheet, stored: Promise<void>): void {
  if (setup.exit) {
    void leave(done, stored, setup.exit);
    return;
  }
  previous.value?.picture.close();
  if (done.picture.isLarge) done.picture.close();
  previous.value = done;
  void showNext();
}

/** A page opened for one frame is left only once the server has accepted the answer. */
async function leave(done: Sheet, stored: Promise<void>, exit: string): Promise<void> {
  const isOurs = (letter: Letter) => letter.frame === done.task.frame.id;
  clearStage();
  await stored;
  for (await send(); waiting().some(isOurs); await send()) await pause(RETRY_MS);
  const refused = letters.value.findLast((letter) => isOurs(letter) && letter.action === "submit");
  if (!refused) return location.assign(exit);
  Object.assign(done, { parentKey: refused.body?.parent_key, submitted: null });
  await show(done);
}
