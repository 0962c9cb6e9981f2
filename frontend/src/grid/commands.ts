import { showGuidance } from "../workspace/panels/guidance.ts";
import {
  ARROWS,
  type Commands,
  DIGITS,
  helpCommand,
  whileHeld,
} from "../workspace/panels/keyboard.ts";
import { classes } from "../workspace/state/classes.ts";
import { confirmScreen, goBack } from "./flow.ts";
import { current, isPeeking, phase, previous, toggle } from "./state.ts";
import { enlarge, moveFocus } from "./tiles.ts";

const isReady = () => phase.value === "ready";

export function activeClassIds(): number[] {
  return [...classes.value.values()].filter((each) => !each.archived).map((each) => each.id);
}

export const commands: Commands = {
  Answer: {
    confirm: {
      label: "Confirm the screen",
      keys: ["Enter", "D"],
      run: confirmScreen,
      enabled: isReady,
    },
    back: {
      label: "Go back to the last screen",
      keys: ["G"],
      run: goBack,
      enabled: () => previous.value.length > 0 && phase.value !== "paused",
    },
  },
  "The patch under the pointer": {
    wrong: { label: "Wrong", keys: ["X", " "], run: () => toggle(current.value, "wrong") },
    unsure: { label: "Leave it out", keys: ["S"], run: () => toggle(current.value, "unsure") },
    class: {
      label: "It is another class",
      keys: DIGITS,
      shownAs: "1 … 0",
      run(key) {
        const id = activeClassIds()[DIGITS.indexOf(key)];
        if (id) toggle(current.value, id);
      },
    },
    closer: {
      label: "Show more of the road",
      keys: ["Z"],
      run: () => current.value && enlarge(current.value),
    },
    move: {
      label: "Move to another patch",
      keys: Object.keys(ARROWS),
      shownAs: "← ↑ ↓ →",
      run: (key) => moveFocus(ARROWS[key] ?? [0, 0]),
      repeats: true,
    },
  },
  View: {
    peek: whileHeld(isPeeking, "Hold to hide the outlines", "H"),
    guidance: {
      label: "What the classes look like",
      keys: ["W"],
      run: () => showGuidance(activeClassIds()),
      enabled: isReady,
    },
    help: helpCommand,
  },
};
