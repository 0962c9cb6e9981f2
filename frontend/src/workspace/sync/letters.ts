/** The outbox's storage in the browser. All of a person's tabs share it. */

import { openDB } from "idb";
import type { Shape } from "../geometry/shapes.ts";
import { setup } from "./server.ts";

/** A request that the server has not yet acknowledged. */
export interface Letter {
  /** A newer letter with the same id takes this one's place. */
  id: string;
  order: number;
  action: "draft" | "submit" | "skip";
  method: string;
  frame: number;
  frameName: string;
  body?: {
    assignment: number | null;
    shapes?: Shape[];
    region?: Shape[];
    parent_key?: string | null;
    [other: string]: unknown;
  };
  /** A second opinion differing from the first is no news to its author. */
  expectsConflict?: boolean;
  /** Why the server refused it. It then waits for the person. */
  refusal?: string;
}

const STORE = "letters";
const database = await openDB(`fissura-${setup.store}`, 1, {
  upgrade: (created) => void created.createObjectStore(STORE, { keyPath: "id" }),
});

export async function readLetters(): Promise<Letter[]> {
  const letters: Letter[] = await database.getAll(STORE);
  return letters.sort((a, b) => a.order - b.order);
}

/** Commits at once, so that the write outlives a reload in the very next moment. */
export async function writeLetter(letter: Letter, replacedId: string): Promise<void> {
  const transaction = database.transaction(STORE, "readwrite");
  const writes = [transaction.store.delete(replacedId), transaction.store.put(letter)];
  transaction.commit();
  await Promise.all([...writes, transaction.done]);
}

/** Replaces or removes a letter, unless a newer one has taken its place meanwhile. */
export async function amendLetter(letter: Letter, amended: Letter | null): Promise<void> {
  const transaction = database.transaction(STORE, "readwrite");
  const stored: Letter | undefined = await transaction.store.get(letter.id);
  if (stored?.order === letter.order) {
    await (amended ? transaction.store.put(amended) : transaction.store.delete(letter.id));
  }
  await transaction.done;
}
