import { sheet, type ToolName, toolName } from "../state/store.ts";
import { boxTool } from "./box.ts";
import { brushTool, eraserTool } from "./brush.ts";
import { ignoreTool, lineTool, polygonTool } from "./chain.ts";
import { selectTool } from "./select.ts";
import type { Tool, ToolMaker } from "./tool.ts";
import { traceTool } from "./trace.ts";

const MAKERS: Record<ToolName, ToolMaker> = {
  select: selectTool,
  box: boxTool,
  line: lineTool,
  trace: traceTool,
  polygon: polygonTool,
  brush: brushTool,
  eraser: eraserTool,
  ignore: ignoreTool,
};

let tool: Tool = {};

export function activeTool(): Tool {
  return tool;
}

export function finishGesture(): boolean {
  return tool.finish?.() ?? false;
}

function makeTool(): void {
  finishGesture();
  const current = sheet.value;
  // A blind frame gets no assistance, so tracing falls back to drawing the line by hand.
  const name = toolName.value === "trace" && current?.task.blind ? "line" : toolName.value;
  tool = current ? MAKERS[name](current.drawing, current.task.frame) : {};
}

sheet.watch(makeTool);
toolName.watch(makeTool);
