import type { Shape } from "../workspace/geometry/shapes.ts";
import { Signal } from "../workspace/state/signal.ts";
import type { Phase } from "../workspace/state/store.ts";
import { setup } from "../workspace/sync/server.ts";
import type { Place } from "../workspace/sync/types.ts";

export interface Patch {
  frame: Place;
  assignment: number;
  class_id: number;
  region: Shape;
  shapes: Shape[];
}

/** A class id says what the outline really shows. */
export type Verdict = number | "wrong" | "unsure";

export interface Tile {
  patch: Patch;
  verdict: Signal<Verdict>;
  /** Null if it could not be loaded. Such a patch is never answered. */
  picture: Promise<HTMLImageElement | null>;
  /** The answer already given, once the person has come back to its screen. */
  sent?: { key: string; verdict: Verdict };
}

export const COLUMNS = 8;
export const PER_SCREEN = 3 * COLUMNS;

export const phase = new Signal<Phase>("loading");
export const screen = new Signal<Tile[]>([]);
export const previous = new Signal<Tile[]>([]);
/** The tile under the pointer or the keyboard's focus. */
export const current = new Signal<Tile | null>(null);
export const isPeeking = new Signal(false);

const STORAGE_KEY = `fissura-${setup.store}-grid`;

function idOf({ frame, class_id, region }: Patch): string {
  return [frame.id, class_id, ...region.points].join();
}

/** Marks are kept in the browser, so that a reload brings them back with their patches. */
export function rememberedVerdict(patch: Patch): Verdict {
  return JSON.parse(localStorage.getItem(STORAGE_KEY) ?? "{}")[idOf(patch)] ?? patch.class_id;
}

export function rememberVerdicts(tiles: Tile[]): void {
  const marks = tiles.map(({ patch, verdict }) => [idOf(patch), verdict.value]);
  localStorage.setItem(STORAGE_KEY, JSON.stringify(Object.fromEntries(marks)));
}

/** Giving the same verdict again takes it back. */
export function toggle(tile: Tile | null, verdict: Verdict): void {
  // A label cannot be unsaid, only corrected.
  if (!tile || (verdict === "unsure" && tile.sent)) return;
  tile.verdict.value = tile.verdict.value === verdict ? tile.patch.class_id : verdict;
}
