import { element, find } from "../../shared/dom.ts";
import { colourOf } from "../state/classes.ts";
import { follow, type Signal } from "../state/signal.ts";
import type { FrameRef } from "../sync/types.ts";

export function swatch(classId: number | null): HTMLElement {
  const made = element("span", { className: "dot" });
  made.style.background = colourOf(classId);
  return made;
}

/** A Lucide icon, by its name. It copies one that the page already has, for the sprite's address. */
export function icon(name: string): SVGElement {
  const made = find<SVGElement>("svg.icon").cloneNode(true) as SVGElement;
  const use = find<SVGUseElement>("use", made);
  use.href.baseVal = use.href.baseVal.replace(/#.*/, `#${name}`);
  return made;
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en-GB")} ${noun}${count === 1 ? "" : "s"}`;
}

export function station(metres: number): string {
  return `${metres.toLocaleString("en-GB", { maximumFractionDigits: 1 })} m`;
}

/** The legend of a frame: where it was taken, or failing that the end of its file's name. */
export function whereabouts({ station_m, path }: FrameRef): string {
  return station_m === null
    ? path.replace(/^.*\/|\.\w+$/g, "").replace(/^.{2,}(.{10})$/, "…$1")
    : station(station_m);
}

/**
 * Returns a function that shows rows, which must be plain data. Most changes, such as each step of
 * a drag, leave the rows as they are, and then the page is not touched.
 */
export function listIn<Row>(selector: string, view: (row: Row, index: number) => HTMLElement) {
  const list = find(selector);
  let shown = "";
  return (rows: Row[]): void => {
    if (shown === JSON.stringify(rows)) return;
    shown = JSON.stringify(rows);
    const hadFocus = list.matches(":focus-within");
    list.replaceChildren(...rows.map(view));
    if (hadFocus) list.querySelector<HTMLElement>("[aria-pressed=true]")?.focus();
  };
}

export function bindSlider(selector: string, signal: Signal<number>): void {
  const slider = find<HTMLInputElement>(selector);
  const take = () => {
    signal.value = slider.valueAsNumber;
  };
  slider.oninput = take;
  slider.ondblclick = () => {
    slider.value = slider.defaultValue;
    take();
  };
  follow([signal], () => {
    slider.valueAsNumber = signal.value;
  });
}
