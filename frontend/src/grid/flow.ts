import { find } from "../shared/dom.ts";
import { edited } from "../workspace/geometry/editing.ts";
import { countWorkingTime } from "../workspace/state/clock.ts";
import { post, send } from "../workspace/sync/outbox.ts";
import { newKey, pause } from "../workspace/sync/server.ts";
import { onTakenOver, takeUp } from "../workspace/sync/tabs.ts";
import { phase, previous, screen, type Tile } from "./state.ts";
import { nextScreen, putBack, startSupply, topUp } from "./supply.ts";

const EMPTY_RETRY_MS = 10_000;

let seconds = 0;
// Counts changes of screen, so that a slow load cannot overwrite a later one.
let turn = 0;

export async function start(): Promise<void> {
  onTakenOver(() => {
    turn++;
    phase.value = "paused";
  });
  takeUp("grid");
  startSupply();
  countWorkingTime((more) => {
    if (phase.value === "ready") seconds += more;
  });
  await send();
  await showNext();
}

export function confirmScreen(): void {
  const tiles = screen.value;
  const changed = tiles.filter(
    ({ verdict, sent }) => verdict.value !== (sent?.verdict ?? "unsure"),
  );
  for (const tile of changed) submit(tile, seconds / changed.length);
  const answered = new Set(tiles.filter((tile) => tile.sent).map(({ patch }) => patch.frame.id));
  const byFrame = new Map(tiles.map((tile) => [tile.patch.frame.id, tile]));
  for (const [frame, tile] of byFrame) if (!answered.has(frame)) skip(tile);
  seconds = 0;
  previous.value = tiles;
  void showNext();
}

export function goBack(): void {
  putBack(screen.value);
  void show(previous.value);
  previous.value = [];
}

async function showNext(): Promise<void> {
  const mine = ++turn;
  phase.value = "loading";
  screen.value = [];
  try {
    while (turn === mine) {
      const tiles = await nextScreen();
      if (turn !== mine) return putBack(tiles);
      if (tiles.length) return await show(tiles);
      phase.value = "empty";
      await pause(EMPTY_RETRY_MS);
    }
  } catch (error) {
    find(".trouble").textContent = (error as Error).message;
    phase.value = "failed";
  }
}

/** A screen can be confirmed only once every picture is on it. */
async function show(tiles: Tile[]): Promise<void> {
  const mine = ++turn;
  phase.value = "loading";
  screen.value = tiles;
  await Promise.all(
    tiles.map(async ({ picture, verdict }) => {
      if (!(await picture)) verdict.value = "unsure";
    }),
  );
  await new Promise(requestAnimationFrame);
  if (turn !== mine) return;
  phase.value = "ready";
  topUp().catch(() => {});
}

/** The label covers this patch alone, and only the classes that were judged in it. */
function submit(tile: Tile, secondsSpent: number): void {
  const { frame, assignment, class_id: suspected, region, shapes } = tile.patch;
  const verdict = tile.verdict.value;
  const classIds = [suspected, verdict, tile.sent?.verdict].filter((id) => typeof id === "number");
  const found = typeof verdict === "number" ? shapes : [];
  const body = {
    key: newKey(),
    parent_key: tile.sent?.key ?? null,
    assignment,
    region: [region],
    class_ids: classIds,
    shapes: verdict === suspected ? found : found.map((s) => edited(s, { class_id: +verdict })),
    suggestions_shown: shapes.length,
    seconds: secondsSpent,
  };
  tile.sent = { key: body.key, verdict };
  void post({ action: "submit", method: "POST", frame: frame.id, frameName: frame.path, body });
}

function skip({ patch: { frame, assignment } }: Tile): void {
  const body = { assignment, reason: "Its patches could not be judged." };
  void post({ action: "skip", method: "POST", frame: frame.id, frameName: frame.path, body });
}
