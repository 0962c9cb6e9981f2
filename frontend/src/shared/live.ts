const INTERVAL_MS = 1500;

/**
 * Keeps elements with an id and `data-live` up to date from the server's rendering of this page.
 * With `data-live="reload"`, the whole page reloads once the server no longer marks the element.
 */
export async function keepLive(): Promise<void> {
  while (document.querySelector("[data-live]")) {
    await new Promise((resolve) => setTimeout(resolve, INTERVAL_MS));
    if (document.hidden) continue;
    const response = await fetch(location.href).catch(() => null);
    if (!response?.ok) continue;
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    for (const shown of document.querySelectorAll<HTMLElement>("[data-live]")) {
      const fresh = page.getElementById(shown.id);
      if (!fresh || (shown.dataset.live === "reload" && !fresh.hasAttribute("data-live"))) {
        return location.reload();
      }
      if (!shown.matches(":active")) shown.replaceWith(fresh);
    }
  }
}
