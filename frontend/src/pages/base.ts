import "@fontsource-variable/inter/wght.css";
import "../styles/tokens.css";
import "../styles/elements.css";
import "../styles/forms.css";
import "../styles/components.css";
import "../styles/layout.css";
import { keepLive } from "../shared/live.ts";
import { toggleTheme } from "../shared/theme.ts";

addEventListener("click", ({ target }) => {
  if (!(target instanceof Element)) return;
  if (target.closest("[data-toggle-theme]")) toggleTheme();
  if (target.closest("[data-print]")) print();
  if (target instanceof HTMLInputElement && target.readOnly) target.select();
});

addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

addEventListener("change", ({ target }) => {
  if (target instanceof Element) {
    target.closest<HTMLFormElement>("form[data-autosubmit]")?.requestSubmit();
  }
});

void keepLive();
