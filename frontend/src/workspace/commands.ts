import { canSkip, goBack, markIntact, submit } from "./flow/answers.ts";
import * as edits from "./flow/edits.ts";
import { cycleHeat, hasModel, setStrictness, visitLeastCertain } from "./flow/model.ts";
import { clamp, type Point } from "./geometry/shapes.ts";
import { askExpert, askWhySkipped } from "./panels/dialogs.ts";
import { showGuidance } from "./panels/guidance.ts";
import {
  ARROWS,
  type Command,
  type Commands,
  DIGITS,
  helpCommand,
  whileHeld,
} from "./panels/keyboard.ts";
import * as store from "./state/store.ts";
import { fit, zoomBy } from "./state/viewport.ts";
import { finishGesture } from "./tools/active.ts";

const { openSheet, sheet, strictness } = store;
const isOpen = () => openSheet() !== null;
const isSuggesting = () => openSheet()?.isSuggesting ?? false;

function tool(name: store.ToolName, label: string, key: string): Command {
  const run = () => {
    store.toolName.value = name;
  };
  return { label, keys: [key], run, enabled: () => name !== "trace" || !sheet.value?.task.blind };
}

function stepStrictness(by: number): void {
  void setStrictness(clamp(Math.round((strictness.value + by) * 100) / 100, 0.05, 0.95));
}

export const commands: Commands = {
  Answer: {
    submit: {
      label: "Submit what is on screen",
      keys: ["Enter", "D"],
      run: (key) => (key === "Enter" && finishGesture()) || submit(),
      enabled: isOpen,
    },
    intact: { label: "Mark as intact", keys: ["N"], run: markIntact, enabled: isOpen },
    skip: { label: "Skip, with a reason", keys: ["S"], run: askWhySkipped, enabled: canSkip },
    ask: { label: "Ask an expert", keys: ["A"], run: askExpert, enabled: isOpen },
    back: {
      label: "Go back to the last frame",
      keys: ["G"],
      run: goBack,
      enabled: () => store.previous.value !== null && store.phase.value !== "paused",
    },
  },
  Tools: {
    select: tool("select", "Select, move and reshape", "V"),
    box: tool("box", "Box", "B"),
    line: tool("line", "Line with a width", "L"),
    trace: tool("trace", "Trace a crack between two clicks", "T"),
    polygon: tool("polygon", "Polygon", "P"),
    brush: tool("brush", "Brush", "R"),
    eraser: tool("eraser", "Eraser", "E"),
    ignore: tool("ignore", "Region to ignore", "I"),
    width: {
      label: "Narrower or wider",
      keys: ["[", "]"],
      run: (key) => edits.stepWidth(key === "]" ? 1 : -1),
      repeats: true,
    },
  },
  Edit: {
    class: {
      label: "Choose a class",
      keys: DIGITS,
      shownAs: "1 … 0",
      run(key) {
        const id = sheet.value?.task.offered_class_ids[DIGITS.indexOf(key)];
        if (id) edits.chooseClass(id);
      },
    },
    finish: {
      label: "End a line, or deselect",
      keys: ["Escape"],
      run: () => finishGesture() || edits.onDrawing((drawing) => drawing.pick(null)),
    },
    remove: {
      label: "Delete a shape",
      keys: ["X", "Delete", "Backspace"],
      shownAs: "X",
      run: edits.removeChosen,
    },
    nudge: {
      label: "Move by a pixel",
      keys: Object.keys(ARROWS),
      shownAs: "← ↑ ↓ →",
      run: (key) => edits.nudge(ARROWS[key] as Point),
      repeats: true,
    },
    undo: { label: "Undo", keys: ["Ctrl+Z"], run: edits.undo, repeats: true, enabled: isOpen },
    redo: {
      label: "Redo",
      keys: ["Ctrl+Y", "Ctrl+Shift+Z"],
      shownAs: "Ctrl+Y",
      run: () => edits.onDrawing((drawing) => drawing.redo()),
      repeats: true,
      enabled: () => openSheet()?.drawing.canRedo ?? false,
    },
  },
  Model: {
    clear: {
      label: "Clear the suggestions",
      keys: ["C"],
      run: edits.clearSuggestions,
      enabled: isSuggesting,
    },
    threshold: {
      label: "More or fewer suggestions",
      keys: [",", "."],
      run: (key) => stepStrictness(key === "." ? 0.05 : -0.05),
      repeats: true,
    },
    heat: { label: "Next heat map", keys: ["M"], run: cycleHeat, enabled: hasModel },
    doubt: {
      label: "Jump to the least certain spot",
      keys: ["U"],
      run: visitLeastCertain,
      enabled: hasModel,
    },
  },
  View: {
    peek: whileHeld(store.isPeeking, "Hold to hide all overlays", "H"),
    pan: whileHeld(store.isPanning, "Hold and drag to pan", " "),
    zoomIn: { label: "Zoom in", keys: ["+", "="], run: () => zoomBy(1.4), repeats: true },
    zoomOut: { label: "Zoom out", keys: ["-"], run: () => zoomBy(1 / 1.4), repeats: true },
    fit: { label: "Show the whole frame", keys: ["F"], run: () => fit() },
    guidance: {
      label: "What the classes look like",
      keys: ["W"],
      run: () => showGuidance(sheet.value?.task.offered_class_ids ?? []),
      enabled: () => sheet.value !== null,
    },
    help: helpCommand,
  },
};
