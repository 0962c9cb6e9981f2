import { element, find } from "../../shared/dom.ts";
import { chooseClass } from "../flow/edits.ts";
import { nameOf } from "../state/classes.ts";
import { follow } from "../state/signal.ts";
import { classId, marks, sheet, thresholds } from "../state/store.ts";
import { icon, listIn, swatch } from "./parts.ts";

const CANNOT_SUGGEST = "The model cannot suggest this class yet";

export function followClasses(): void {
  const showRows = listIn("#classes", classButton);
  follow([sheet, classId, marks, thresholds], () => {
    const task = sheet.value?.task;
    if (!task) return;
    const rows = task.offered_class_ids.map((id) => ({
      id,
      isAsked: task.class_ids.includes(id),
      isChosen: id === classId.value,
      isUnknown: task.suggestions !== null && !(id in task.suggestions.thresholds),
      count: marks.value.shapes.filter((shape) => shape.class_id === id).length,
    }));
    showRows(rows);
    find("#unknown-classes").hidden = !rows.some((row) => row.isUnknown);
  });
}

function classButton(
  row: { id: number; isAsked: boolean; isChosen: boolean; isUnknown: boolean; count: number },
  index: number,
): HTMLElement {
  const unknown = { title: CANNOT_SUGGEST, role: "img", ariaLabel: CANNOT_SUGGEST };
  return element(
    "button",
    { className: "choice", ariaPressed: String(row.isChosen), onclick: () => chooseClass(row.id) },
    swatch(row.id),
    element("span", { className: "name" }, nameOf(row.id)),
    row.isUnknown ? element("span", { className: "muted", ...unknown }, icon("hand")) : "",
    element("span", { className: "count" }, String(row.count || (row.isAsked ? "" : "not asked"))),
    index < 10 ? element("kbd", {}, String((index + 1) % 10)) : "",
  );
}
