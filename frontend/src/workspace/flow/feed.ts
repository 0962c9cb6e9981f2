/** The frames that wait behind the one on screen, claimed and decoded ahead. */

import { knowClasses } from "../state/classes.ts";
import { say } from "../state/notices.ts";
import { Sheet } from "../state/sheet.ts";
import { phase, sheet } from "../state/store.ts";
import { handBack, keepLeases, type Leases } from "../sync/leases.ts";
import { letters, post, waiting } from "../sync/outbox.ts";
import { insist, request, setup } from "../sync/server.ts";
import type { Task } from "../sync/types.ts";

const AHEAD = 3;

let ahead: Sheet[] = [];
let claiming: Promise<void> | null = null;
let hasResumed = false;
let knownLost: number | undefined;

export function startFeed(): void {
  keepLeases(() => assignmentsOf(phase.value === "paused" ? [] : [sheet.value, ...ahead]), review);
}

/** Null when the queue is empty. */
export async function nextSheet(): Promise<Sheet | null> {
  if (!ahead.length) await claiming;
  if (!ahead.length) await topUp();
  return ahead.shift() ?? null;
}

export function putBack(unfinished: Sheet): void {
  ahead.unshift(unfinished);
}

export function prefetch(): void {
  decodeAhead();
  // A failure shows when there is nothing left to show instead.
  if (ahead.length < AHEAD) topUp().catch(() => {});
}

/** The task with any work on it that this browser holds and the server does not. */
export async function sheetFor(task: Task): Promise<Sheet> {
  const unsent = letters.value.findLast(
    ({ frame, body }) => frame === task.frame.id && body?.shapes && !body.region,
  )?.body;
  const local = unsent && { shapes: unsent.shapes ?? [], parent_key: unsent.parent_key ?? null };
  const made = new Sheet(task, local ?? task.draft);
  await knowClasses([...made.classIds, ...task.offered_class_ids]);
  return made;
}

export function saveDraft({ task, drawing, parentKey }: Sheet): void {
  const body = { shapes: drawing.saved.value, assignment: task.assignment, parent_key: parentKey };
  void post({
    action: "draft",
    method: "PUT",
    frame: task.frame.id,
    frameName: task.frame.path,
    body,
  });
}

function topUp(): Promise<void> {
  claiming ??= claim().finally(() => {
    claiming = null;
  });
  return claiming;
}

async function claim(): Promise<void> {
  const asked = {
    count: AHEAD - ahead.length + (sheet.value ? 0 : 1),
    survey: setup.survey,
    resume: !hasResumed,
  };
  const tasks = await insist(() => request<Task[]>("POST", "workspace/claim/", asked));
  hasResumed = true;
  const sheets = await Promise.all(tasks.filter(isNew).map(sheetFor));
  ahead.push(...sheets);
  decodeAhead();
}

/** After a lease has run out, the server may offer a frame that this page has already. */
function isNew({ frame }: Task): boolean {
  const isAnswered = waiting().some((each) => each.frame === frame.id && each.action !== "draft");
  return !isAnswered && ![sheet.value, ...ahead].some((each) => each?.task.frame.id === frame.id);
}

function decodeAhead(): void {
  for (const [place, { picture }] of ahead.entries()) {
    (picture.isLarge && place > 0 ? picture.fetch() : picture.decode()).catch(() => {});
  }
}

function assignmentsOf(sheets: (Sheet | null)[]): number[] {
  return sheets.flatMap((each) => each?.openAssignment ?? []);
}

/** Drops waiting frames that are no longer ours, or that a newer model would not have chosen. */
function review({ asked, held, outdated }: Leases): void {
  const lost = asked.filter((id) => !held.includes(id));
  const current = sheet.value?.openAssignment;
  if (current && lost.includes(current) && current !== knownLost) {
    knownLost = current;
    say("This frame has gone to someone else. If you both submit, both are kept.", "warning");
  }
  const unwanted = [...lost, ...outdated];
  const dropped = ahead.filter((s) => s.isUntouched && unwanted.includes(s.task.assignment ?? 0));
  if (!dropped.length) return;
  ahead = ahead.filter((each) => !dropped.includes(each));
  for (const { picture } of dropped) picture.close();
  void handBack(assignmentsOf(dropped)).then(prefetch);
}
