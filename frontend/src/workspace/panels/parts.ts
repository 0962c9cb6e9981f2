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

/** The legend of a frame: where it was taken, or failing that its file. */
export function whereabouts({ station_m, path }: FrameRef): string {
  return station_m === null ? path : station(station_m);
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
