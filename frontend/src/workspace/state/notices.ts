import { Signal } from "./signal.ts";

export interface Notice {
  text: string;
  tone: "info" | "warning" | "error";
  action?: { label: string; run(): void };
}

/** The passing message at the foot of the page. */
export const notice = new Signal<Notice | null>(null);

export function say(text: string, tone: Notice["tone"] = "info", action?: Notice["action"]): void {
  notice.value = { text, tone, action };
}

export function sayError(error: unknown): void {
  say(error instanceof TypeError ? "That needs a connection." : (error as Error).message, "error");
}
