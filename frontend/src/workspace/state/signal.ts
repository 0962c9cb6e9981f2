interface Watchable {
  watch(listener: () => void): void;
}

/** A value that tells its watchers when it is replaced. */
export class Signal<T> implements Watchable {
  readonly #listeners: (() => void)[] = [];
  #value: T;

  constructor(value: T) {
    this.#value = value;
  }

  get value(): T {
    return this.#value;
  }

  set value(value: T) {
    if (value === this.#value) return;
    this.#value = value;
    for (const listener of this.#listeners) listener();
  }

  watch(listener: () => void): void {
    this.#listeners.push(listener);
  }
}

/** Runs `update` now, and again whenever one of the signals changes. */
export function follow(signals: Watchable[], update: () => void): void {
  for (const signal of signals) signal.watch(update);
  update();
}
