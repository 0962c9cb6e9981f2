import { find } from "../../shared/dom.ts";
import { skip, submit } from "../flow/answers.ts";
import { phase, sheet } from "../state/store.ts";

export function askWhySkipped(): void {
  if (phase.value === "unreadable") skip("The image could not be read");
  else if (!sheet.value?.openAssignment) skip("");
  else offerReasons();
}

function offerReasons(): void {
  const dialog = find<HTMLDialogElement>("#skip");
  const presets = [...dialog.querySelectorAll<HTMLButtonElement>("button[name=preset]")];
  dialog.onkeydown = (event) => {
    const preset = event.target instanceof HTMLInputElement ? null : presets[Number(event.key) - 1];
    if (!preset) return;
    event.stopPropagation();
    preset.click();
  };
  for (const preset of presets) {
    preset.onclick = () => {
      dialog.close();
      skip(preset.value);
    };
  }
  askForText(dialog, skip);
}

export function askExpert(): void {
  askForText(find<HTMLDialogElement>("#ask"), submit);
}

function askForText(dialog: HTMLDialogElement, answer: (text: string) => void): void {
  const form = find<HTMLFormElement>("form.text", dialog);
  form.reset();
  form.onsubmit = () => answer(find<HTMLInputElement>("input", form).value.trim());
  dialog.showModal();
}
