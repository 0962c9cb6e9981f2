import { find } from "../shared/dom.ts";
import { fromDrop, fromInput, type Selection } from "./picking.ts";
import { upload } from "./uploading.ts";

const whole = new Intl.NumberFormat("en-GB", { maximumFractionDigits: 0 }).format;

export function watchDropZone(zone: HTMLElement): void {
  const [idle, uploading] = [find("[data-idle]", zone), find("[data-uploading]", zone)];
  const alert = find("[role=alert]", zone);

  async function begin(picking: Selection | Promise<Selection>): Promise<void> {
    if (!uploading.hidden) return;
    [idle.hidden, uploading.hidden, alert.hidden] = [true, false, true];
    try {
      const picked = await picking;
      if (!picked.files.length) throw new Error("There are no files in it.");
      const draft = await upload(picked, Number(zone.dataset.draft) || null, meter(zone, picked));
      uploading.hidden = true;
      location.href = `${zone.dataset.imports}${draft}/`;
    } catch (error) {
      const reason =
        error instanceof TypeError ? "The server does not answer." : (error as Error).message;
      alert.textContent = `The upload has stopped. ${reason}`;
      [idle.hidden, uploading.hidden, alert.hidden] = [false, true, false];
    }
  }

  for (const button of zone.querySelectorAll<HTMLElement>("[data-choose]")) {
    const input = find<HTMLInputElement>(`#${button.dataset.choose}`);
    button.addEventListener("click", () => input.click());
    input.addEventListener("change", () => {
      void begin(fromInput(input));
      input.value = ""; // or choosing the same files again would go unnoticed
    });
  }
  // The whole window takes the drop: a near miss would make the browser open the file instead.
  addEventListener("dragover", (event) => {
    event.preventDefault();
    zone.classList.add("hovered");
  });
  addEventListener("dragleave", () => zone.classList.remove("hovered"));
  addEventListener("drop", (event) => {
    event.preventDefault();
    zone.classList.remove("hovered");
    if (event.dataTransfer) void begin(fromDrop(event.dataTransfer));
  });
  addEventListener("beforeunload", (event) => uploading.hidden || event.preventDefault());
}

function meter(zone: HTMLElement, { name, files }: Selection) {
  const bar = find<HTMLProgressElement>("progress", zone);
  const status = find("[role=status]", zone);
  bar.max = files.reduce((sum, { file }) => sum + file.size, 1);
  return (bytesDone: number, filesDone: number) => {
    bar.value = bytesDone;
    status.textContent =
      `Uploading ${name}: ${whole(filesDone)} of ${whole(files.length)} files, ` +
      `${whole(bytesDone / 1e6)} of ${whole(bar.max / 1e6)} MB`;
  };
}
