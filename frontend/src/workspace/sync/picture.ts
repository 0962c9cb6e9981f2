import { ApiError } from "../../shared/api.ts";
import { imageUrl, insist } from "./server.ts";
import type { Place } from "./types.ts";

const SMALLEST_LEVEL = 2048;
const LARGE_PIXELS = 16_000_000;

/** A frame's image, fetched and decoded ahead so that showing it takes no time. */
export class Picture {
  /** Each half as large as the one before: shrinking by more at once makes thin cracks vanish. */
  #levels: ImageBitmap[] = [];
  #file: Promise<Blob> | undefined;
  #decoding: Promise<void> | undefined;

  constructor(readonly frame: Place) {}

  /** It takes hundreds of megabytes once decoded, so that few may be kept that way. */
  get isLarge(): boolean {
    return this.frame.width * this.frame.height > LARGE_PIXELS;
  }

  fetch(): Promise<Blob> {
    this.#file ??= insist(() => download(imageUrl(this.frame)));
    return this.#file;
  }

  /** Rejects with a readable message. After a failure, the next call starts afresh. */
  decode(): Promise<void> {
    this.#decoding ??= this.fetch()
      .then(pyramid)
      .then((levels) => {
        this.#levels = levels;
      })
      .catch((error) => {
        this.#file = this.#decoding = undefined;
        throw error instanceof ApiError ? error : new Error("The image file is damaged.");
      });
    return this.#decoding;
  }

  /** The smallest level that is sharp at `scale` screen pixels to a frame pixel. */
  levelFor(scale: number): ImageBitmap | undefined {
    const sharp = this.#levels.findLast((level) => level.width >= this.frame.width * scale);
    return sharp ?? this.#levels[0];
  }

  /** Frees the decoded pixels, which garbage collection is slow to do. */
  close(): void {
    for (const level of this.#levels.splice(0)) level.close();
    this.#decoding = undefined;
  }
}

async function download(url: string): Promise<Blob> {
  const response = await fetch(url);
  if (response.ok) return response.blob();
  const refusal = await response.json().catch(() => null);
  throw new ApiError(
    response.status,
    "",
    refusal?.error?.message ?? "The server failed to read it.",
  );
}

async function pyramid(file: Blob): Promise<ImageBitmap[]> {
  let level = await createImageBitmap(file);
  const levels = [level];
  while (Math.max(level.width, level.height) > SMALLEST_LEVEL) {
    level = await createImageBitmap(level, {
      resizeWidth: Math.ceil(level.width / 2),
      resizeHeight: Math.ceil(level.height / 2),
      resizeQuality: "low",
    });
    levels.push(level);
  }
  return levels;
}
