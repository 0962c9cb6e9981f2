import { onInput } from "../state/clock.ts";
import { waiting } from "./outbox.ts";
import { request } from "./server.ts";

const INTERVAL_MS = 15_000;
// A page left open overnight must not keep frames from others, least of all an audit's.
const ABANDONED_MS = 30 * 60_000;

export interface Leases {
  asked: number[];
  held: number[];
  /** Held, but chosen by an order that re-scoring has since changed. */
  outdated: number[];
}

/** Renews the leases on these assignments, and on those whose answer is still in the outbox. */
export function keepLeases(inHand: () => number[], onRenewed: (leases: Leases) => void): void {
  async function renew(): Promise<void> {
    const asked = inHand();
    const unsent = waiting().flatMap((letter) => letter.body?.assignment ?? []);
    const all = [...new Set([...asked, ...unsent])].slice(0, 500);
    if (!all.length) return;
    const answer = await request<Leases>("POST", "workspace/leases/", { renew: all }).catch(
      () => null,
    );
    if (answer) onRenewed({ ...answer, asked });
  }
  let lastInput = Date.now();
  const isAbandoned = () => Date.now() - lastInput > ABANDONED_MS;
  onInput(() => {
    if (isAbandoned()) void renew();
    lastInput = Date.now();
  });
  setInterval(() => isAbandoned() || renew(), INTERVAL_MS);
  // Timers sleep in a background tab and with the laptop's lid.
  for (const waking of ["focus", "online"]) addEventListener(waking, renew);
}

/** If this fails, the leases simply run out. */
export async function handBack(assignments: number[]): Promise<void> {
  await request("POST", "workspace/leases/", { release: assignments }).catch(() => {});
}
