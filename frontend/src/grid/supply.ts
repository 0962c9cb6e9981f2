/** The patches that wait behind the screen, claimed and loaded ahead. */

import { knowClasses } from "../workspace/state/classes.ts";
import { Signal } from "../workspace/state/signal.ts";
import { handBack, keepLeases } from "../workspace/sync/leases.ts";
import { waiting } from "../workspace/sync/outbox.ts";
import { insist, request } from "../workspace/sync/server.ts";
import { CONTEXT, loadPicture } from "./picture.ts";
import {
  type Patch,
  PER_SCREEN,
  phase,
  rememberedVerdict,
  rememberVerdicts,
  screen,
  type Tile,
  type Verdict,
} from "./state.ts";

let ahead: Tile[] = [];
let claiming = Promise.resolve();
let hasResumed = false;

export function startSupply(): void {
  const inHand = () => {
    const tiles = phase.value === "paused" ? [] : [...screen.value, ...ahead];
    return [...new Set(tiles.map(({ patch }) => patch.assignment))];
  };
  keepLeases(inHand, ({ asked, held, outdated }) => {
    const isStale = (tile: Tile) => outdated.includes(tile.patch.assignment);
    const onScreen = screen.value.map(({ patch }) => patch.assignment);
    const stale = ahead.filter(isStale).map(({ patch }) => patch.assignment);
    const isLost = ({ patch }: Tile) =>
      asked.includes(patch.assignment) && !held.includes(patch.assignment);
    ahead = ahead.filter((tile) => !isStale(tile) && !isLost(tile));
    if (stale.length) void handBack(stale.filter((id) => !onScreen.includes(id)));
  });
  // The grid holds many of the queue's best frames, which the workspace would have to wait for.
  addEventListener("click", ({ target }) => {
    if ((target as Element).closest(".studio-bar a")) void handBack(inHand());
  });
}

/** Grouped by class, since like things are quicker to compare. Empty when none are left. */
export async function nextScreen(): Promise<Tile[]> {
  await topUp();
  return ahead.splice(0, PER_SCREEN).sort((a, b) => a.patch.class_id - b.patch.class_id);
}

export function putBack(tiles: Tile[]): void {
  ahead.unshift(...tiles);
}

export function topUp(): Promise<void> {
  claiming = claiming.then(claim, claim);
  return claiming;
}

async function claim(): Promise<void> {
  if (ahead.length >= PER_SCREEN) return;
  const asked = { count: PER_SCREEN - ahead.length, resume: !hasResumed };
  const patches = await insist(() => request<Patch[]>("POST", "workspace/patches/", asked));
  hasResumed = true;
  await knowClasses(patches.map((patch) => patch.class_id));
  const inHand = [...screen.value, ...ahead].map(({ patch }) => patch.frame.id);
  const taken = new Set([...inHand, ...waiting().map((letter) => letter.frame)]);
  ahead.push(...patches.filter(({ frame }) => !taken.has(frame.id)).map(tileFor));
}

function tileFor(patch: Patch): Tile {
  const verdict = new Signal<Verdict>(rememberedVerdict(patch));
  verdict.watch(() => rememberVerdicts([...screen.value, ...ahead]));
  return { patch, verdict, picture: loadPicture(patch, CONTEXT) };
}
