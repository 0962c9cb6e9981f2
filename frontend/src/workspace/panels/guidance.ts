import { element, find } from "../../shared/dom.ts";
import { classes } from "../state/classes.ts";
import type { LabelClass } from "../sync/types.ts";
import { swatch } from "./parts.ts";

export function showGuidance(classIds: number[]): void {
  const asked = classIds.flatMap((id) => classes.value.get(id) ?? []);
  find("#guidance-list").replaceChildren(...asked.map(entry));
  find<HTMLDialogElement>("#guidance").showModal();
}

function entry({ id, name, guidance, examples }: LabelClass): HTMLElement {
  const pictures = examples.map(({ url, caption }) =>
    element(
      "figure",
      {},
      element("img", { src: url, alt: `An example of ${name}` }),
      element("figcaption", { className: "small muted" }, caption),
    ),
  );
  return element(
    "section",
    { className: "stack tight" },
    element("h3", { className: "row" }, swatch(id), name),
    element("p", { className: "muted" }, guidance || "An admin can add guidance under Classes."),
    element("div", { className: "examples", hidden: !pictures.length }, ...pictures),
  );
}
