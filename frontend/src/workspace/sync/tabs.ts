/** Of two tabs with the same work, the one that took it up last carries on. */

import { setup } from "./server.ts";

const channel = new BroadcastChannel(`fissura-${setup.store}`);
let mine: string[] = [];

/** Names what this tab is working on, such as a queue and a frame. */
export function takeUp(...work: string[]): void {
  mine = work;
  channel.postMessage(work);
}

export function onTakenOver(stop: () => void): void {
  channel.addEventListener("message", ({ data }: MessageEvent<string[]>) => {
    if (data.some((work) => mine.includes(work))) stop();
  });
}
