const HIDE_KEY = "h";

/** A key presses the control that names it in `data-key`, or puts the cursor into it. */
export function listenForKeys(): void {
  addEventListener("keydown", onKeyDown);
  addEventListener("keyup", (event) => nameOf(event) === HIDE_KEY && hideMarks(false));
  addEventListener("blur", () => hideMarks(false));
}

function onKeyDown(event: KeyboardEvent): void {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const { target } = event;
  if (target instanceof HTMLElement && target.matches("input, select, textarea")) {
    if (event.key === "Escape") target.blur();
    return;
  }
  if (event.key === "Enter" && target !== document.body) return; // it belongs to what has the focus
  if (nameOf(event) === HIDE_KEY) hideMarks(true);

  const control = document.querySelector<HTMLElement>(`[data-key="${CSS.escape(nameOf(event))}"]`);
  if (!control) return;
  event.preventDefault();
  // A key that is held down must not decide on a frame that nobody has seen.
  if (event.repeat) return;
  if (control instanceof HTMLInputElement) control.focus();
  else if (!control.matches("button") || isReady()) control.click();
}

let decided = false;
addEventListener("pageshow", () => {
  decided = false;
});

/** True once per page, and only when its pictures are there to be seen. */
function isReady(): boolean {
  if (decided || document.readyState !== "complete") return false;
  decided = true;
  return true;
}

function nameOf({ key }: KeyboardEvent): string {
  return key.length === 1 ? key.toLowerCase() : key;
}

function hideMarks(hidden: boolean): void {
  document.body.classList.toggle("marks-hidden", hidden);
}
