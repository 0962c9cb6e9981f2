import "../workspace/styles/shell.css";
import "../grid/grid.css";
import { activeClassIds, commands } from "../grid/commands.ts";
import { start } from "../grid/flow.ts";
import { phase, previous } from "../grid/state.ts";
import { followTiles } from "../grid/tiles.ts";
import { element, find } from "../shared/dom.ts";
import { bindCommands, DIGITS } from "../workspace/panels/keyboard.ts";
import { followLearning } from "../workspace/panels/learning.ts";
import { swatch } from "../workspace/panels/parts.ts";
import { followStatus } from "../workspace/panels/status.ts";
import { classes, nameOf } from "../workspace/state/classes.ts";
import { follow } from "../workspace/state/signal.ts";

follow([phase, previous], bindCommands(commands));
follow([classes], () => {
  const keyed = activeClassIds().slice(0, DIGITS.length);
  const entry = (id: number, index: number) =>
    element("li", {}, element("kbd", {}, DIGITS[index] ?? ""), swatch(id), nameOf(id));
  find("#legend").replaceChildren(...keyed.map(entry));
});
followTiles();
followStatus();
followLearning();
void start();
