import { find } from "../../shared/dom.ts";
import { setWidth, widthInUse } from "../flow/edits.ts";
import { follow } from "../state/signal.ts";
import * as store from "../state/store.ts";
import { view } from "../state/viewport.ts";
import { bindSlider } from "./parts.ts";

const HINTS: Record<store.ToolName, string> = {
  select: "Drag a shape, a corner or a side. Alt-click removes a corner.",
  box: "Drag to draw a box. Click a shape to select it.",
  line: "Click along the crack, or drag. Double-click or Esc ends the line.",
  trace: "Click both ends of a crack.",
  polygon: "Click each corner, or drag around. Double-click or Esc closes it.",
  brush: "Paint. Esc starts a new mask.",
  eraser: "Rub out parts of the selected shape, or of all.",
  ignore: "Outline what cannot be judged, such as a parked car.",
};

export function followToolbar(): void {
  const { toolName, sheet, marks, lineWidth, brushWidth } = store;
  follow([toolName, sheet], () => {
    for (const button of document.querySelectorAll<HTMLElement>("#tools button")) {
      button.ariaPressed = String(button.dataset.command === toolName.value);
    }
    const isUnaided = toolName.value === "trace" && sheet.value?.task.blind;
    find("#hint").textContent = HINTS[isUnaided ? "line" : toolName.value];
  });

  const slider = find<HTMLInputElement>("#width");
  // The slider's scale is logarithmic, since a pixel matters more to a thin line.
  slider.oninput = () => setWidth(2 ** slider.valueAsNumber);
  follow([toolName, marks, lineWidth, brushWidth], () => {
    const hasWidth = ["line", "trace", "brush", "eraser"].includes(toolName.value);
    const line = marks.value.selected?.kind === "polyline" ? marks.value.selected : null;
    const width = (widthInUse() === lineWidth && line?.width) || widthInUse().value;
    find("#width-field").hidden = !hasWidth && !line;
    slider.valueAsNumber = Math.log2(width);
    find("#width-value").textContent = `${Math.round(width)} px`;
  });

  bindSlider("#brightness", store.brightness);
  bindSlider("#contrast", store.contrast);
  const zoom = find("#zoom");
  follow([view], () => {
    const text = `${Math.round(view.value.scale * 100)}%`;
    if (zoom.textContent !== text) zoom.textContent = text;
  });
}
