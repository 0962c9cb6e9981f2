import "../statistics/tables.css";
import "../statistics/overview.css";
import "../statistics/section.css";
import { followPointer } from "../statistics/strip.ts";

document.querySelectorAll<HTMLElement>(".plot[data-frame-url]").forEach(followPointer);

// Only menus apply at once: a date field reports a change at every digit of its year.
for (const select of document.querySelectorAll<HTMLSelectElement>("form.scope select")) {
  select.addEventListener("change", () => select.form?.requestSubmit());
}

addEventListener("click", ({ target }) => {
  for (const menu of document.querySelectorAll<HTMLDetailsElement>("details.menu[open]")) {
    menu.open = target instanceof Node && menu.contains(target);
  }
});
