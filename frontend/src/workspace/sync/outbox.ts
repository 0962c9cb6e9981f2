/** Work is stored in the browser first, and leaves it only once the server has acknowledged it. */

import { ApiError } from "../../shared/api.ts";
import { say } from "../state/notices.ts";
import { Signal } from "../state/signal.ts";
import { amendLetter, type Letter, readLetters, writeLetter } from "./letters.ts";
import { connectionAfter, framePath, insist, newKey, RETRY_MS, request } from "./server.ts";

const DRAFT_DELAY_MS = 700;

/** Oldest first, refused ones included. */
export const letters = new Signal<Letter[]>(await readLetters());
/** Letters on their way into the browser's storage. */
export const unstored = new Signal(0);
/** Submits that the server has acknowledged since the page was opened. */
export const acknowledged = new Signal(0);

let lastOrder = letters.value.at(-1)?.order ?? 0;
let sending = Promise.resolve();
let timer: ReturnType<typeof setTimeout> | undefined;

/** A frame has one draft at most, and its submit or skip does away with that. */
export async function post(content: Omit<Letter, "id" | "order">): Promise<void> {
  const isDraft = content.action === "draft";
  const draftId = `draft-${content.frame}`;
  lastOrder = Math.max(lastOrder + 1, Date.now());
  const letter = { ...content, id: isDraft ? draftId : newKey(), order: lastOrder };
  unstored.value++;
  try {
    await writeLetter(letter, content.body?.region ? letter.id : draftId);
  } catch {
    say("This browser's storage is full. Keep the page open until all is saved.", "error");
    await insist(() => deliver(letter)).catch((error) => say(error.message, "error"));
  }
  await refresh();
  unstored.value--;
  sendIn(isDraft ? DRAFT_DELAY_MS : 0);
}

/** One pass over all that waits. Passes never overlap, so the server gets letters in order. */
export function send(): Promise<void> {
  sending = sending.then(sendAll).catch(() => sendIn(RETRY_MS));
  return sending;
}

export async function retry(letter: Letter): Promise<void> {
  await amendLetter(letter, { ...letter, refusal: undefined });
  await send();
}

export async function discard(letter: Letter): Promise<void> {
  await amendLetter(letter, null);
  await refresh();
}

export function waiting(): Letter[] {
  return letters.value.filter((letter) => !letter.refusal);
}

function sendIn(milliseconds: number): void {
  clearTimeout(timer);
  timer = setTimeout(send, milliseconds);
}

async function refresh(): Promise<void> {
  letters.value = await readLetters();
}

async function sendAll(): Promise<void> {
  await refresh();
  // A fault on the server with one frame holds up that frame's letters only.
  const stuck = new Set<number>();
  for (const letter of waiting()) {
    if (!stuck.has(letter.frame) && !(await trySending(letter))) stuck.add(letter.frame);
    await refresh();
  }
  if (stuck.size) sendIn(3 * RETRY_MS);
}

async function trySending(letter: Letter): Promise<boolean> {
  try {
    await deliver(letter);
  } catch (error) {
    if (!(error instanceof ApiError) || connectionAfter(error) !== "online") throw error;
    if (error.status >= 500) return false;
    await amendLetter(letter, { ...letter, refusal: error.message || "It was not accepted." });
    return true;
  }
  for (const done of [letter, ...refusalsSettledBy(letter)]) await amendLetter(done, null);
  return true;
}

function refusalsSettledBy({ action, body, frame }: Letter): Letter[] {
  if (action !== "submit" || body?.region) return [];
  return letters.value.filter((other) => other.refusal && other.frame === frame);
}

async function deliver(letter: Letter): Promise<void> {
  const path = framePath(letter.frame, letter.action);
  const receipt = await request<{ status: string } | undefined>(letter.method, path, letter.body);
  if (letter.action === "submit") acknowledged.value++;
  if (receipt?.status === "conflict" && !letter.expectsConflict) {
    const text = `${letter.frameName} had been labelled meanwhile. Both versions are kept for an expert.`;
    say(text, "warning");
  }
}

addEventListener("online", send);
