import { element, find } from "../../shared/dom.ts";
import { sheet } from "../state/store.ts";
import { framePath, imageUrl, request } from "../sync/server.ts";
import type { FrameRef } from "../sync/types.ts";
import { icon, whereabouts } from "./parts.ts";

type Neighbour = FrameRef & { state: string };

// Someone who moves on sooner has no use for seven pictures, and the server is spared making them.
const DWELL_MS = 600;

export function followNeighbours(): void {
  const strip = find("#neighbours");
  let timer: ReturnType<typeof setTimeout> | undefined;

  async function load(): Promise<void> {
    const current = sheet.value;
    if (!current) return;
    const { id } = current.task.frame;
    const frames = await request<Neighbour[]>("GET", framePath(id, "neighbours")).catch(() => []);
    if (sheet.value !== current) return;
    // Reducing seven line scans at once would hold up everyone else on the server.
    const withPictures = !current.picture.isLarge;
    strip.replaceChildren(
      ...frames.map((frame) => thumbnail(frame, frame.id === id, withPictures)),
    );
  }

  sheet.watch(() => {
    strip.replaceChildren();
    clearTimeout(timer);
    timer = setTimeout(load, DWELL_MS);
  });
}

function thumbnail(frame: Neighbour, isCurrent: boolean, withPicture: boolean): HTMLElement {
  const place = whereabouts(frame);
  const isLabelled = frame.state !== "unlabelled";
  const title = `${frame.path}${isLabelled ? ", labelled" : ""}`;
  return element(
    "button",
    { title, ariaCurrent: String(isCurrent), onclick: () => enlarge(frame) },
    withPicture ? element("img", { src: imageUrl(frame, { size: "200" }), alt: "" }) : "",
    element("span", {}, isLabelled ? icon("check") : "", place),
  );
}

function enlarge(frame: Neighbour): void {
  find("#neighbour-title").textContent = frame.path;
  const picture = element("img", { src: imageUrl(frame, { size: "1920" }), alt: frame.path });
  find("#neighbour-picture").replaceChildren(picture);
  find<HTMLDialogElement>("#neighbour").showModal();
}
