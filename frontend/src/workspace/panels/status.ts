/** What the server has acknowledged, what it has refused, and passing messages. */

import { element, find } from "../../shared/dom.ts";
import { notice } from "../state/notices.ts";
import { follow } from "../state/signal.ts";
import type { Letter } from "../sync/letters.ts";
import { acknowledged, discard, letters, retry, unstored, waiting } from "../sync/outbox.ts";
import { connection } from "../sync/server.ts";
import { counted, icon } from "./parts.ts";

const NOTICE_MS = { info: 5000, warning: 12_000, error: 12_000 };

export function followStatus(): void {
  follow([letters, unstored, acknowledged, connection], showSync);
  follow([letters], showRefused);
  find("#refused-button").onclick = () => find<HTMLDialogElement>("#refused").showModal();
  for (const button of document.querySelectorAll<HTMLElement>("[data-reload]")) {
    button.onclick = () => location.reload();
  }

  let timer: ReturnType<typeof setTimeout> | undefined;
  notice.watch(() => {
    clearTimeout(timer);
    if (!notice.value) return find("#notice").replaceChildren();
    const { text, tone, action } = notice.value;
    const button = action && element("button", { className: "small" }, action.label);
    button?.addEventListener("click", () => {
      dismiss();
      action?.run();
    });
    const message = element("div", { className: `notice ${tone}` }, text, button ?? "");
    find("#notice").replaceChildren(message);
    timer = setTimeout(dismiss, NOTICE_MS[tone]);
  });
}

function dismiss(): void {
  notice.value = null;
}

function showSync(): void {
  const pending = waiting().length + unstored.value;
  const [tone, symbol, text] = syncState(pending);
  const badge = find("#sync");
  badge.className = `badge ${tone}`;
  badge.dataset.pending = String(pending);
  badge.replaceChildren(icon(symbol), text);
  find("#logged-out").hidden = connection.value !== "logged-out";
}

function syncState(pending: number): [tone: string, icon: string, text: string] {
  if (connection.value !== "online") {
    const cause = connection.value === "offline" ? "Offline" : "Logged out";
    return ["warning", "cloud-off", pending ? `${cause} · ${pending} kept in this browser` : cause];
  }
  if (pending) return ["", "cloud-upload", "Saving…"];
  const total = acknowledged.value ? ` · ${counted(acknowledged.value, "answer")}` : "";
  return ["success", "cloud-check", `Saved${total}`];
}

function showRefused(): void {
  const refused = letters.value.filter((letter) => letter.refusal);
  const button = find("#refused-button");
  button.hidden = !refused.length;
  button.textContent = `${refused.length} not accepted`;
  find("#refused-list").replaceChildren(...refused.map(refusedRow));
  if (!refused.length) find<HTMLDialogElement>("#refused").close();
}

function refusedRow(letter: Letter): HTMLElement {
  const small = (label: string, onclick: () => unknown) =>
    element("button", { className: "small", onclick }, label);
  const href = `../workspace/?frame=${letter.frame}`;
  return element(
    "section",
    { className: "stack tight" },
    element("h3", {}, letter.frameName),
    element("p", { className: "muted" }, letter.refusal ?? ""),
    element(
      "div",
      { className: "row" },
      element("a", { className: "button small", href }, "Open"),
      small("Send again", () => retry(letter)),
      small("Download", () => download(letter)),
      small("Discard", () => confirm("Discard this work for good?") && discard(letter)),
    ),
  );
}

function download({ frame, frameName, body }: Letter): void {
  const file = new Blob([JSON.stringify({ frame, path: frameName, ...body })]);
  element("a", { href: URL.createObjectURL(file), download: `frame-${frame}.json` }).click();
}
