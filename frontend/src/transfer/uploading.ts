import { ApiError, api } from "../shared/api.ts";
import { type Picked, type Selection, unwrapped } from "./picking.ts";

const PIECE_BYTES = 8 * 2 ** 20;
const AT_ONCE = 4;
const RETRY_DELAYS_MS = [500, 1000, 2000, 4000, 8000, 15000, 30000];
const UNFINISHED = `unfinished upload ${document.body.dataset.api}`;

interface Received {
  path: string;
  received: number;
}

export type Report = (bytesDone: number, filesDone: number) => void;

/** Uploads into the given draft, an interrupted one or a new one, and starts its preview. */
export async function upload(
  picked: Selection,
  into: number | null,
  report: Report,
): Promise<number> {
  const files = into ? picked.files : unwrapped(picked);
  const mark = `${into} ${fingerprint(files)}`;
  const { draft, received } = (await interrupted(mark)) ?? {
    draft: into ?? (await api<{ id: number }>("POST", "imports/", { name: picked.name })).id,
    received: new Map<string, number>(),
  };
  localStorage.setItem(UNFINISHED, JSON.stringify({ mark, draft }));

  let [bytesDone, filesDone] = [0, 0];
  const waiting = files.toReversed();
  const work = async () => {
    for (let next = waiting.pop(); next; next = waiting.pop()) {
      await send(draft, next, received.get(next.path), (bytes) => {
        bytesDone += bytes;
        report(bytesDone, filesDone);
      });
      filesDone += 1;
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, work)).finally(() => waiting.splice(0));
  await api("POST", `imports/${draft}/start/`, { dry_run: true });
  localStorage.removeItem(UNFINISHED);
  return draft;
}

async function interrupted(mark: string) {
  const last = JSON.parse(localStorage.getItem(UNFINISHED) ?? "null");
  if (last?.mark !== mark) return null;
  try {
    const { state } = await api<{ state: string }>("GET", `imports/${last.draft}/`);
    const files = await api<Received[]>("GET", `imports/${last.draft}/files/`);
    const received = new Map(files.map((file) => [file.path, file.received]));
    return state === "draft" ? { draft: Number(last.draft), received } : null;
  } catch (error) {
    if (error instanceof ApiError && error.status === 404) return null; // it was discarded
    throw error;
  }
}

/** The same for the same files in any order, and different if one of them has changed. */
function fingerprint(files: Picked[]): string {
  let sum = 0;
  for (const { path, file } of files) {
    let hash = 0;
    for (const character of `${path} ${file.size} ${file.lastModified}`) {
      hash = Math.imul(hash ^ character.charCodeAt(0), 16777619);
    }
    sum += hash;
  }
  return `${files.length} ${sum}`;
}

async function send(
  draft: number,
  { path, file }: Picked,
  received: number | undefined,
  advance: (bytes: number) => void,
): Promise<void> {
  let offset = received ?? 0;
  advance(offset);
  if (received === file.size) return;
  do {
    // Reading first tells a file that cannot be read from a network that is down.
    const piece = new Blob([await file.slice(offset, offset + PIECE_BYTES).arrayBuffer()]);
    const query = new URLSearchParams({ path, size: `${file.size}`, offset: `${offset}` });
    await retrying(() => api("PUT", `imports/${draft}/files/?${query}`, piece));
    offset += piece.size;
    advance(piece.size);
  } while (offset < file.size);
}

async function retrying(request: () => Promise<unknown>): Promise<unknown> {
  for (const delay of RETRY_DELAYS_MS) {
    try {
      return await request();
    } catch (error) {
      if (error instanceof ApiError && error.status < 500) throw error;
      await new Promise((resolve) => setTimeout(resolve, delay));
    }
  }
  return request();
}
