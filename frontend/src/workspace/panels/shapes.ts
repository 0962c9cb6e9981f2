/** The list of shapes, which also lets a keyboard reach them. */

import { element, find } from "../../shared/dom.ts";
import { onDrawing, remove, setSeverity } from "../flow/edits.ts";
import { centreOf } from "../geometry/editing.ts";
import { bounds, overlap, type Severity, type Shape } from "../geometry/shapes.ts";
import { nameOf } from "../state/classes.ts";
import { follow } from "../state/signal.ts";
import { hovered, marks, sheet } from "../state/store.ts";
import { centreOn, visibleEdges } from "../state/viewport.ts";
import { finishGesture } from "../tools/active.ts";
import { counted, icon, swatch } from "./parts.ts";

const MOST_LISTED = 50;
const KINDS = { box: "box", polyline: "line", polygon: "outline", mask: "mask" };

export function followShapes(): void {
  const severity = find<HTMLSelectElement>("#severity");
  severity.onchange = () => {
    setSeverity((severity.value as Severity) || undefined);
    severity.blur();
  };
  follow([marks, sheet], () => {
    const { shapes, selected } = marks.value;
    const listed = shapes.slice(-MOST_LISTED).reverse();
    const rest = shapes.length - listed.length;
    find("#shapes").replaceChildren(
      ...listed.map((shape) => shapeRow(shape, shape === selected)),
      rest ? element("li", { className: "small muted" }, `and ${counted(rest, "more shape")}`) : "",
    );
    find("#no-shapes").hidden = shapes.length > 0;
    find("#severity-field").hidden = !selected || selected.class_id === null;
    severity.value = selected?.severity ?? "";
  });
}

function shapeRow(shape: Shape, isSelected: boolean): HTMLElement {
  const name = nameOf(shape.class_id);
  const detail = shape.origin === "drawn" ? KINDS[shape.kind] : shape.origin;
  const hover = (over: Shape | null) => () => {
    hovered.value = over;
  };
  return element(
    "li",
    { onpointerenter: hover(shape), onpointerleave: hover(null) },
    element(
      "button",
      { className: "choice", ariaPressed: String(isSelected), onclick: () => reveal(shape) },
      swatch(shape.class_id),
      element("span", { className: "name" }, name),
      element("span", { className: "count" }, detail),
    ),
    element(
      "button",
      { className: "quiet square", ariaLabel: `Delete ${name}`, onclick: () => remove(shape) },
      icon("x"),
    ),
  );
}

function reveal(shape: Shape): void {
  finishGesture();
  onDrawing((drawing) => drawing.pick(shape));
  if (!overlap(bounds(shape), visibleEdges())) centreOn(centreOf(shape));
}
