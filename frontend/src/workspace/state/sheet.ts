import type { Shape } from "../geometry/shapes.ts";
import { Picture } from "../sync/picture.ts";
import type { Draft, Task } from "../sync/types.ts";
import { Drawing } from "./drawing.ts";

/** One frame in this page's hands: its task, its picture and the work done on it. */
export class Sheet {
  readonly picture: Picture;
  readonly drawing: Drawing;
  /** The revision that a submit replaces. */
  parentKey: string | null;
  /** What was last submitted, once the person has come back to the frame. */
  submitted: Shape[] | null = null;
  suggestionsShown: number;
  seconds = 0;

  constructor(
    readonly task: Task,
    readonly draft: Draft | null = task.draft,
  ) {
    this.picture = new Picture(task.frame);
    this.drawing = new Drawing(draft?.shapes ?? this.firstShapes);
    this.parentKey = draft ? draft.parent_key : (task.start?.key ?? null);
    this.suggestionsShown = task.suggestions?.shapes.length ?? 0;
  }

  get firstShapes(): Shape[] {
    return (this.task.start ?? this.task.suggestions)?.shapes ?? [];
  }

  /** Whether shapes from a model still await this person's verdict. */
  get isSuggesting(): boolean {
    return this.task.suggestions !== null && this.parentKey === null;
  }

  /** Null once the assignment has been answered, in this visit or an earlier one. */
  get openAssignment(): number | null {
    return this.parentKey === (this.task.start?.key ?? null) ? this.task.assignment : null;
  }

  get isUntouched(): boolean {
    return !this.draft && !this.drawing.canUndo && !this.submitted;
  }

  /** The classes asked for, and any other that a shape on screen has. */
  get classIds(): number[] {
    const drawn = this.drawing.shapes.flatMap((shape) => shape.class_id ?? []);
    return [...new Set([...this.task.class_ids, ...drawn])];
  }
}
