// A longer gap between two inputs is a break, and does not count as work.
const LONGEST_GAP_MS = 30_000;

export function onInput(listener: () => void): void {
  for (const input of ["keydown", "pointermove", "pointerdown", "wheel"]) {
    addEventListener(input, listener, { capture: true, passive: true });
  }
}

export function countWorkingTime(add: (seconds: number) => void): void {
  let last = performance.now();
  onInput(() => {
    const now = performance.now();
    add(Math.min(now - last, LONGEST_GAP_MS) / 1000);
    last = now;
  });
}
