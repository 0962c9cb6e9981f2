import { find } from "../../shared/dom.ts";
import { setStrictness } from "../flow/model.ts";
import { nameOf } from "../state/classes.ts";
import { follow } from "../state/signal.ts";
import { classId, type HeatKind, heatKind, sheet, strictness, thresholds } from "../state/store.ts";

export function followModelPanel(): void {
  const slider = find<HTMLInputElement>("#strictness");
  slider.oninput = () => setStrictness(slider.valueAsNumber);
  follow([sheet, strictness, thresholds, classId], () => {
    const task = sheet.value?.task;
    if (!task) return;
    find("#model").hidden = !task.suggestions;
    find("#blind").hidden = !task.blind;
    find("#model-name").textContent = task.suggestions ? `Model ${task.suggestions.model}` : "";
    slider.valueAsNumber = strictness.value;
    slider.disabled = !sheet.value?.isSuggesting;
    find("#threshold").textContent = thresholdText();
  });

  const choices = [...document.querySelectorAll<HTMLButtonElement>("#heat button")];
  for (const choice of choices) {
    choice.onclick = () => {
      heatKind.value = choice.value as HeatKind;
    };
  }
  follow([heatKind], () => {
    for (const choice of choices) choice.ariaPressed = String(choice.value === heatKind.value);
  });
}

/** Of the chosen class, or else of the first one that the model knows. */
function thresholdText(): string {
  const known = Object.entries(thresholds.value).map(([id, at]) => [Number(id), at] as const);
  const found = known.find(([id]) => id === classId.value) ?? known[0];
  return found ? `${nameOf(found[0])} ≥ ${Math.round(found[1] * 100)}%` : "";
}
