import L from "leaflet";
import { element, pageData, themeColour } from "../shared/dom.ts";
import { type Band, bandsOf } from "./bands.ts";

type Section = [
  id: number,
  survey: number,
  road: string,
  name: string,
  value: number | null,
  text: string,
  line: [longitude: number, latitude: number][],
];

export interface MapData {
  unplaced: number;
  sections: Section[];
}

const NO_FIGURE = "#9aa3b2";
const MOST_NAMED = 25;

export class SectionMap {
  private readonly map: L.Map;
  private readonly lines = L.featureGroup();
  private readonly casings = L.featureGroup();

  constructor(
    private readonly container: HTMLElement,
    private readonly legend: HTMLElement,
  ) {
    const renderer = L.canvas({ tolerance: 6 });
    this.map = L.map(container, { renderer, maxZoom: 20, zoomSnap: 0.25, center: [0, 0], zoom: 2 });
    this.map.attributionControl.setPrefix(false);
    const tiles = pageData<{ url: string; credit: string }>("tiles");
    if (tiles.url) {
      const attribution = element("span", {}, tiles.credit).innerHTML;
      const options = {
        attribution,
        maxZoom: 20,
        maxNativeZoom: 18,
        referrerPolicy: "origin",
      } as const;
      L.tileLayer(tiles.url, options).addTo(this.map);
    }
    L.control.scale({ imperial: false }).addTo(this.map);
    this.casings.addTo(this.map);
    this.lines.addTo(this.map);
    addEventListener("themechange", () => this.casings.setStyle({ color: themeColour("--text") }));
  }

  draw(sections: Section[], title: string, keepView: boolean): void {
    const bands = bandsOf(
      sections.flatMap(([, , , , value, text]) => (value === null ? [] : [{ value, text }])),
    );
    this.lines.clearLayers();
    this.casings.clearLayers();
    const isSmall = sections.length <= MOST_NAMED;
    if (isSmall) for (const section of sections) this.addCasing(section);
    for (const section of sections) this.addLine(section, bands, isSmall ? 7 : 4);
    if (sections.length && !keepView) {
      this.map.fitBounds(this.lines.getBounds(), { padding: [70, 70], animate: false });
    }
    const hasBlanks = sections.some(([, , , , value]) => value === null);
    const entries = hasBlanks ? [...bands, { colour: NO_FIGURE, title: "No figure yet" }] : bands;
    this.legend.replaceChildren(element("strong", {}, title), ...entries.map(legendEntry));
    this.legend.hidden = !sections.length;
  }

  /** An outline and a name, which help on a small network and clutter a large one. */
  private addCasing([, , , name, , , line]: Section): void {
    const style = { color: themeColour("--text"), weight: 10, opacity: 0.75, interactive: false };
    L.polyline(L.GeoJSON.coordsToLatLngs(line), style)
      .bindTooltip(element("span", {}, name), {
        permanent: true,
        className: "section-name",
        direction: "top",
        offset: [0, -4],
      })
      .addTo(this.casings);
  }

  private addLine(section: Section, bands: Band[], weight: number): void {
    const [id, survey, road, name, value, text, line] = section;
    const band = value === null ? undefined : bands.find(({ upTo }) => value <= upTo);
    const describe = () => element("span", {}, element("strong", {}, text), ` ${name}, ${road}`);
    L.polyline(L.GeoJSON.coordsToLatLngs(line), { color: band?.colour ?? NO_FIGURE, weight })
      .bindTooltip(describe, { sticky: true })
      .on("click", () => {
        location.href = `${this.container.dataset.sectionsUrl}${id}/?survey=${survey}`;
      })
      .addTo(this.lines);
  }
}

function legendEntry({ colour, title }: Pick<Band, "colour" | "title">): HTMLElement {
  const sample = element("i");
  sample.style.background = colour;
  return element("span", {}, sample, title);
}
