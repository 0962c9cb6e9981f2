import { ApiError, api, apiUrl, csrfToken } from "../../shared/api.ts";
import { pageData } from "../../shared/dom.ts";
import { Signal } from "../state/signal.ts";
import type { FrameRef, Setup } from "./types.ts";

export type Connection = "online" | "offline" | "logged-out";

export const RETRY_MS = 1500;
// A request that hangs would hold up everything behind it.
const TIMEOUT_MS = 60_000;

export const setup = pageData<Setup>("setup");
export const connection = new Signal<Connection>("online");

export function framePath(frame: number, action: string): string {
  return `workspace/frames/${frame}/${action}/`;
}

/** The hash keeps the browser's cache right when another data folder is served at this address. */
export function imageUrl(frame: FrameRef, query: Record<string, string> = {}): string {
  const search = new URLSearchParams({ ...query, v: frame.sha256.slice(0, 12) });
  return apiUrl(`frames/${frame.id}/image/?${search}`);
}

export async function request<T>(method: string, path: string, body?: unknown): Promise<T> {
  const options = {
    // Lets a lease be handed back as the page is left.
    keepalive: path.endsWith("leases/"),
    signal: AbortSignal.timeout(TIMEOUT_MS),
    headers: {
      "Content-Type": "application/json",
      "X-CSRFToken": csrfToken(),
      "Fissura-User": String(setup.user),
    },
  };
  try {
    const answer = await api<T>(method, path, body, options);
    connection.value = "online";
    return answer;
  } catch (error) {
    connection.value = connectionAfter(error);
    throw error;
  }
}

/** "online" means that the server itself refused this one request. */
export function connectionAfter(error: unknown): Connection {
  if (!(error instanceof ApiError) || [408, 429, 502, 503, 504].includes(error.status)) {
    return "offline";
  }
  const needsLogin = [401, 403].includes(error.status) || error.code === "other_person";
  return needsLogin ? "logged-out" : "online";
}

/** Tries until the server has answered, however long it is away. */
export async function insist<T>(attempt: () => Promise<T>): Promise<T> {
  for (;;) {
    try {
      const answer = await attempt();
      connection.value = "online";
      return answer;
    } catch (error) {
      const found = connectionAfter(error);
      if (found === "online") throw error;
      connection.value = found;
      await pause(RETRY_MS);
    }
  }
}

export function pause(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** `crypto.randomUUID` is missing on plain HTTP, which is how an office network serves us. */
export function newKey(): string {
  const bytes = [...crypto.getRandomValues(new Uint8Array(16))];
  const hex = bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
  return hex.replace(/(.{8})(.{4}).(.{3}).(.{3})/, "$1-$2-4$3-8$4-");
}
