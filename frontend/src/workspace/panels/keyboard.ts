/** Binds a table of commands to keys, to buttons with `data-command`, and to the list of keys. */

import { element, find } from "../../shared/dom.ts";
import type { Signal } from "../state/signal.ts";

export interface Command {
  label: string;
  /** As `KeyboardEvent.key`, letters in capitals, with "Ctrl+" and "Shift+" in front as needed. */
  keys: string[];
  run(key: string): void;
  /** Makes it last only while the key is held. */
  release?(): void;
  /** Only for harmless commands: an answer must take one key press per frame. */
  repeats?: boolean;
  enabled?(): boolean;
  /** For the list of keys, where naming each would be long. */
  shownAs?: string;
}

/** By the heading under which the list of keys shows them, then by name. */
export type Commands = Record<string, Record<string, Command>>;

export function whileHeld(signal: Signal<boolean>, label: string, key: string): Command {
  const set = (value: boolean) => () => {
    signal.value = value;
  };
  return { label, keys: [key], run: set(true), release: set(false) };
}

export const helpCommand: Command = {
  label: "List the keys",
  keys: ["?"],
  run: () => find<HTMLDialogElement>("#help").showModal(),
};

export const DIGITS = [..."1234567890"];

export const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

const KEY_NAMES: Record<string, string> = { " ": "Space", Escape: "Esc" };

/** Returns a function that brings the buttons' enabled states up to date. */
export function bindCommands(groups: Commands): () => void {
  const named: Record<string, Command> = Object.assign({}, ...Object.values(groups));
  bindKeys(Object.values(named));
  find("#keys").append(...Object.entries(groups).map(([name, group]) => keyList(name, group)));

  const buttons = [...document.querySelectorAll<HTMLButtonElement>("button[data-command]")].map(
    (button) => [button, named[button.dataset.command ?? ""] as Command] as const,
  );
  for (const [button, command] of buttons) {
    button.title = command.keys[0] ? `${command.label} (${keysOf(command)[0]})` : command.label;
    // The second click of a double click would land on a frame that nobody has seen.
    button.onclick = ({ detail }) => (detail < 2 || command.repeats) && command.run("");
  }
  // A clicked button must not take the focus, or Enter would press it again.
  addEventListener("mousedown", (event) => {
    const target = event.target as Element;
    if (target.closest("button") && !target.closest("dialog")) event.preventDefault();
  });
  return () => {
    for (const [button, command] of buttons) button.disabled = command.enabled?.() === false;
  };
}

function bindKeys(commands: Command[]): void {
  const byKey = new Map(commands.flatMap((each) => each.keys.map((key) => [key, each] as const)));
  const held = new Map<string, Command>();

  addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter") return event.preventDefault();
    const key = keyOf(event);
    const command = byKey.get(key);
    if (!command || belongsToControl(event)) return;
    event.preventDefault();
    if ((event.repeat && !command.repeats) || command.enabled?.() === false) return;
    if (command.release) held.set(event.code, command);
    command.run(key);
  });
  addEventListener("keyup", ({ code }) => {
    held.get(code)?.release?.();
    held.delete(code);
  });
  addEventListener("blur", () => {
    for (const command of held.values()) command.release?.();
    held.clear();
  });
}

function keyOf(event: KeyboardEvent): string {
  const key = event.key.length === 1 ? event.key.toUpperCase() : event.key;
  // Many layouts type brackets with AltGr, which Windows reports as Ctrl and Alt.
  if (event.altKey && /^[^A-Z0-9]$/.test(key)) return key;
  if (event.altKey) return "";
  return event.ctrlKey || event.metaKey ? `Ctrl+${event.shiftKey ? "Shift+" : ""}${key}` : key;
}

function belongsToControl({ target, key }: KeyboardEvent): boolean {
  const control = target as Element;
  if (document.querySelector("dialog[open]")) return true;
  if (control.matches("button, a, summary")) return ["Enter", " "].includes(key);
  return control.matches("input, select") && key.startsWith("Arrow");
}

function keysOf({ keys, shownAs }: Command): string[] {
  return shownAs ? [shownAs] : keys.map((key) => KEY_NAMES[key] ?? key);
}

function keyList(heading: string, group: Record<string, Command>): HTMLElement {
  const rows = Object.values(group).flatMap((command) => [
    element("dt", {}, command.label),
    element("dd", {}, ...keysOf(command).map((key) => element("kbd", {}, key))),
  ]);
  return element("section", {}, element("h3", {}, heading), element("dl", {}, ...rows));
}
