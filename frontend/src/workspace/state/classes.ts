import { insist, request } from "../sync/server.ts";
import type { LabelClass } from "../sync/types.ts";
import { Signal } from "./signal.ts";

const IGNORE_COLOUR = "#c4c9d4";

/** Archived classes too, since a shape may still have one. */
export const classes = new Signal(new Map<number, LabelClass>());

/** Loads the classes again if one of these is new. */
export async function knowClasses(ids: number[]): Promise<void> {
  if (ids.every((id) => classes.value.has(id))) return;
  const all = await insist(() => request<LabelClass[]>("GET", "classes/"));
  classes.value = new Map(all.map((each) => [each.id, each]));
}

export function nameOf(id: number | null): string {
  return id === null ? "ignored" : (classes.value.get(id)?.name ?? `class ${id}`);
}

export function colourOf(id: number | null): string {
  return (id !== null && classes.value.get(id)?.colour) || IGNORE_COLOUR;
}

export function isDistress(id: number | null): boolean {
  return id !== null && (classes.value.get(id)?.is_distress ?? true);
}
