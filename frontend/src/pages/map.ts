import "leaflet/dist/leaflet.css";
import "../statistics/map.css";
import { api } from "../shared/api.ts";
import { find } from "../shared/dom.ts";
import { type MapData, SectionMap } from "../statistics/section-map.ts";

const form = find<HTMLFormElement>("#map-filters");
const note = find("#map-note");
const map = new SectionMap(find("#map"), find("#map-legend"));
let loading = new AbortController();

async function load(query: string, keepView: boolean): Promise<void> {
  loading.abort();
  loading = new AbortController();
  const { signal } = loading;
  try {
    const data = await api<MapData>("GET", `statistics/map/${query}`, undefined, { signal });
    const title = find<HTMLSelectElement>("#figure").selectedOptions[0]?.text ?? "";
    map.draw(data.sections, title, keepView);
    find("#map-empty").hidden = data.sections.length > 0;
    const count = data.sections.length && data.unplaced;
    note.textContent = count ? `Not shown, for want of GPS or a centre line: ${count}.` : "";
  } catch (error) {
    if (!signal.aborted) note.textContent = `The map could not be loaded. ${error}`;
  }
}

form.addEventListener("change", ({ target }) => {
  const fields = [...new FormData(form)].map(([name, value]) => [name, String(value)]);
  const query = `?${new URLSearchParams(fields)}`;
  history.replaceState(null, "", query);
  find<HTMLAnchorElement>("a[href*='sections.geojson']").search = query;
  void load(query, target === find("#figure"));
});

void load(location.search, false);
