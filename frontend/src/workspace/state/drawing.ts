import { area, bounds, overlap, type Shape } from "../geometry/shapes.ts";
import { Signal } from "./signal.ts";

export interface Marks {
  shapes: Shape[];
  selected: Shape | null;
  /** Selected on purpose, and not just for being the last one drawn. */
  isPicked: boolean;
  /** Suggestions that were deleted or changed. The threshold slider does not bring them back. */
  dismissed: Shape[];
}

const MOST_UNDO_STEPS = 200;
const SAME_FINDING = 0.4;

/** One frame's shapes, with their history. */
export class Drawing {
  /** What is on screen. In the middle of a drag, it runs ahead of `settled`. */
  readonly marks: Signal<Marks>;
  /** The shapes after each finished edit, which is what gets saved. */
  readonly saved: Signal<Shape[]>;
  #settled: Marks;
  #past: Marks[] = [];
  #future: Marks[] = [];
  #lastGesture: string | undefined;

  constructor(shapes: Shape[]) {
    this.#settled = { shapes, selected: null, isPicked: false, dismissed: [] };
    this.marks = new Signal(this.#settled);
    this.saved = new Signal(shapes);
  }

  get shapes(): Shape[] {
    return this.marks.value.shapes;
  }

  get selected(): Shape | null {
    return this.marks.value.selected;
  }

  get picked(): Shape | null {
    return this.marks.value.isPicked ? this.selected : null;
  }

  get isMidDrag(): boolean {
    return this.marks.value !== this.#settled;
  }

  get canUndo(): boolean {
    return this.#past.length > 0;
  }

  get canRedo(): boolean {
    return this.#future.length > 0;
  }

  pick(shape: Shape | null): void {
    this.#settle({ ...this.#settled, selected: shape, isPicked: shape !== null });
  }

  /** Shows `shape` in place of `old`, or added, until `commit` or `revert`. */
  preview(old: Shape | null, shape: Shape): void {
    const { shapes, isPicked } = this.#settled;
    this.marks.value = {
      ...this.#settled,
      shapes: old ? shapes.map((each) => (each === old ? shape : each)) : [...shapes, shape],
      selected: shape,
      isPicked: isPicked && old !== null,
    };
  }

  revert(): void {
    this.marks.value = this.#settled;
  }

  /** Makes what is on screen one undo step. Repeats of a named gesture share theirs. */
  commit(gesture?: string): void {
    const marks = this.marks.value;
    if (marks.shapes === this.#settled.shapes) return;
    const kept = new Set(marks.shapes);
    const gone = this.#settled.shapes.filter((s) => s.origin === "suggested" && !kept.has(s));
    this.#record({ ...marks, dismissed: [...marks.dismissed, ...gone] }, gesture);
  }

  put(old: Shape | null, shape: Shape, gesture?: string): void {
    this.preview(old, shape);
    this.commit(gesture);
  }

  replaceAll(shapes: Shape[]): void {
    this.marks.value = { ...this.#settled, shapes, selected: null, isPicked: false };
    this.commit();
  }

  /** Swaps the untouched suggestions for others, and leaves the person's own work alone. */
  offer(suggestions: Shape[]): void {
    const { shapes, selected, dismissed, isPicked } = this.#settled;
    const own = shapes.filter((shape) => shape.origin !== "suggested");
    const decided = [...dismissed, ...own.filter((shape) => shape.origin === "edited")];
    const fresh = suggestions.filter((shape) => !decided.some((old) => repeats(shape, old)));
    const stays = selected?.origin === "suggested" ? null : selected;
    const marks = { shapes: [...fresh, ...own], selected: stays, isPicked, dismissed };
    this.#record(marks, "threshold");
  }

  /** Improves a shape within the undo step that made it. Does nothing if it has gone since. */
  refine(old: Shape, shape: Shape): void {
    const swap = (marks: Marks): Marks => ({
      ...marks,
      shapes: marks.shapes.map((each) => (each === old ? shape : each)),
      selected: marks.selected === old ? shape : marks.selected,
    });
    if (this.isMidDrag || !this.shapes.includes(old)) return;
    this.#past = this.#past.map(swap);
    this.#settle(swap(this.#settled));
  }

  undo(): void {
    this.#travel(this.#past, this.#future);
  }

  redo(): void {
    this.#travel(this.#future, this.#past);
  }

  #record(marks: Marks, gesture: string | undefined): void {
    if (!gesture || gesture !== this.#lastGesture) {
      this.#past = [...this.#past.slice(-MOST_UNDO_STEPS), this.#settled];
    }
    this.#future = [];
    this.#settle(marks);
    this.#lastGesture = gesture;
  }

  #travel(from: Marks[], to: Marks[]): void {
    const marks = from.pop();
    if (!marks) return;
    to.push(this.#settled);
    this.#settle(marks);
  }

  #settle(marks: Marks): void {
    this.#lastGesture = undefined;
    this.#settled = marks;
    this.marks.value = marks;
    this.saved.value = marks.shapes;
  }
}

function repeats(suggestion: Shape, decided: Shape): boolean {
  const shared = overlap(bounds(suggestion), bounds(decided));
  return (
    suggestion.class_id === decided.class_id && shared > SAME_FINDING * area(bounds(suggestion))
  );
}
