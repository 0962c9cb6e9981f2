import { apiUrl } from "../shared/api.ts";
import { element, find } from "../shared/dom.ts";

/** `from` and `to` are shares of the chart's width. */
interface Stop {
  id: number;
  from: number;
  to: number;
  place: string;
  text: string;
}

const PREVIEW_WIDTH = 260;
const IMAGE_DELAY_MS = 60;

/** Shows the frame under the pointer or the arrow keys, and opens it on a click or Enter. */
export function followPointer(plot: HTMLElement): void {
  const stops: Stop[] = JSON.parse(find("script", plot).textContent);
  const cursor = element("div", { className: "cursor", hidden: true });
  const image = element("img", { alt: "" });
  const caption = element("div", { role: "status" });
  const preview = element("div", { className: "card preview", hidden: true }, image, caption);
  plot.append(cursor, preview);
  let current = 0;
  let imageTimer = 0;

  function show(index: number): void {
    const stop = stops[index];
    if (!stop || (index === current && !preview.hidden)) return;
    current = index;
    cursor.hidden = preview.hidden = false;
    cursor.style.left = `${stop.from * 100}%`;
    cursor.style.width = `${(stop.to - stop.from) * 100}%`;
    const left = stop.from * plot.clientWidth - PREVIEW_WIDTH / 2;
    preview.style.left = `${Math.max(0, Math.min(left, plot.clientWidth - PREVIEW_WIDTH))}px`;
    caption.replaceChildren(element("strong", {}, stop.place), ` ${stop.text}`);
    // A sweep across the chart must not ask for every frame on its way.
    clearTimeout(imageTimer);
    image.classList.add("stale");
    imageTimer = window.setTimeout(() => {
      image.src = apiUrl(`frames/${stop.id}/image/?size=320`);
    }, IMAGE_DELAY_MS);
  }

  function showUnder({ clientX }: MouseEvent): void {
    const { left, width } = plot.getBoundingClientRect();
    const x = (clientX - left) / width;
    const distances = stops.map((stop) => Math.max(stop.from - x, x - stop.to));
    show(distances.indexOf(Math.min(...distances)));
  }

  function open(): void {
    location.href = plot.dataset.frameUrl?.replace(/0\/$/, `${stops[current]?.id}/`) ?? "";
  }

  function hide(): void {
    cursor.hidden = preview.hidden = true;
  }

  image.addEventListener("load", () => image.classList.remove("stale"));
  plot.addEventListener("pointermove", showUnder);
  plot.addEventListener("pointerleave", hide);
  plot.addEventListener("blur", hide);
  plot.addEventListener("click", (event) => {
    showUnder(event);
    open();
  });
  plot.addEventListener("keydown", (event) => {
    const step = preview.hidden ? 0 : 1;
    const moves: Record<string, number> = {
      ArrowLeft: current - step,
      ArrowRight: current + step,
      Home: 0,
      End: stops.length - 1,
    };
    const target = moves[event.key];
    if (target !== undefined) {
      event.preventDefault();
      show(target);
    } else if (event.key === "Enter") open();
    else if (event.key === "Escape") hide();
  });
}
