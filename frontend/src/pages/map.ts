import "leaflet/dist/leaflet.css";
import "../statistics/map.css";
import { api } from "../shared/api.ts";
import { find } from "../shared/dom.ts";
import { type MapData, SectionMap } from "../statistics/section-map.ts";

const form = find<HTMLFormElement>("#map-filters");
const figure = find<HTMLSelectElement>("#figure");
const note = find("#map-note");
const map = new SectionMap(find("#map"), find("#map-legend"));
let loading = new AbortController();

async function load(query: string, keepView: boolean): Promise<void> {
  loading.abort();
  loading = new AbortController();
  const { signal } = loading;
  try {
    const data = await api<MapData>("GET", `statistics/map/${query}`, undefined, { signal });
    const isBlank = data.sections.length && data.sections.every((section) => section[4] === null);
    if (isBlank && !query.includes("figure=")) {
      figure.value = "predicted_share"; // nothing is confirmed yet, and a grey map would say nothing
      return load(currentQuery(), keepView);
    }
    map.draw(data.sections, figure.selectedOptions[0]?.text ?? "", keepView);
    find("#map-empty").hidden = data.sections.length > 0;
    const count = data.sections.length && data.unplaced;
    note.textContent = count
      ? `Sections left out because they have neither GPS nor a centre line: ${count}`
      : "";
  } catch (error) {
    if (!signal.aborted) note.textContent = `The map could not be loaded. ${error}`;
  }
}

function currentQuery(): string {
  const fields = [...new FormData(form)].map(([name, value]) => [name, String(value)]);
  return `?${new URLSearchParams(fields)}`;
}

form.addEventListener("change", ({ target }) => {
  const query = currentQuery();
  history.replaceState(null, "", query);
  find<HTMLAnchorElement>("a[href*='sections.geojson']").search = query;
  void load(query, target === figure);
});

void load(location.search, false);
