/** The list of shapes, which also lets a keyboard reach them. */

import { element, find } from "../../shared/dom.ts";
import { onDrawing, remove, setSeverity } from "../flow/edits.ts";
import { centreOf } from "../geometry/editing.ts";
import { bounds, overlap, type Severity, type Shape } from "../geometry/shapes.ts";
import { nameOf } from "../state/classes.ts";
import { follow } from "../state/signal.ts";
import { hovered, marks } from "../state/store.ts";
import { centreOn, visibleEdges } from "../state/viewport.ts";
import { finishGesture } from "../tools/active.ts";
import { counted, icon, listIn, swatch } from "./parts.ts";

const MOST_LISTED = 50;
const KINDS = { box: "box", polyline: "line", polygon: "outline", mask: "mask" };

interface Row {
  index: number;
  classId: number | null;
  detail: string;
  isSelected: boolean;
}

export function followShapes(): void {
  const severity = find<HTMLSelectElement>("#severity");
  severity.onchange = () => {
    setSeverity((severity.value as Severity) || undefined);
    severity.blur();
  };
  const showRows = listIn("#shapes", shapeRow);
  follow([marks], () => {
    const { shapes, selected } = marks.value;
    const rows = shapes.map((shape, index) => ({
      index,
      classId: shape.class_id,
      detail: shape.origin === "drawn" ? KINDS[shape.kind] : shape.origin,
      isSelected: shape === selected,
    }));
    showRows(rows.slice(-MOST_LISTED).reverse());
    const note = find("#shapes-note");
    note.hidden = shapes.length > 0 && shapes.length <= MOST_LISTED;
    note.textContent = shapes.length
      ? `The newest of ${counted(shapes.length, "shape")}:`
      : "None. Submitting now marks the frame as intact.";
    find("#severity-field").hidden = !selected || selected.class_id === null;
    severity.value = selected?.severity ?? "";
  });
}

function shapeRow({ index, classId, detail, isSelected }: Row): HTMLElement {
  const name = nameOf(classId);
  const shape = () => marks.value.shapes[index] as Shape;
  const hover = (isOver: boolean) => () => {
    hovered.value = isOver ? shape() : null;
  };
  return element(
    "li",
    { onpointerenter: hover(true), onpointerleave: hover(false) },
    element(
      "button",
      { className: "choice", ariaPressed: String(isSelected), onclick: () => reveal(shape()) },
      swatch(classId),
      element("span", { className: "name" }, name),
      element("span", { className: "count" }, detail),
    ),
    element(
      "button",
      { className: "quiet square", ariaLabel: `Delete ${name}`, onclick: () => remove(shape()) },
      icon("x"),
    ),
  );
}

function reveal(shape: Shape): void {
  finishGesture();
  onDrawing((drawing) => drawing.pick(shape));
  if (!overlap(bounds(shape), visibleEdges())) centreOn(centreOf(shape));
}
