import { find } from "../shared/dom.ts";

type Point = [number, number];

/** Lets a person outline the region of interest, which the form holds in shares of the frame. */
export function editRegion(picture: SVGSVGElement): void {
  const field = find<HTMLInputElement>("[name=roi]");
  const edges = ["lane_left", "lane_right"].map((name) => find<HTMLInputElement>(`[name=${name}]`));
  const { width, height } = picture.viewBox.baseVal;
  let points: Point[] = JSON.parse(field.value || "null") ?? [];

  const draw = (part: string, path: string) => find(`.${part}`, picture).setAttribute("d", path);
  const show = (changed = points) => {
    points = changed;
    field.value = JSON.stringify(points.length ? points : null);
    const corners = points.map(([x, y]) => `${x * width} ${y * height}`);
    const outline = corners.length ? `M${corners.join("L")}Z` : "";
    const lanes = edges.map(({ valueAsNumber }) => valueAsNumber).filter(Number.isFinite);
    draw("outline", outline);
    draw("outside", corners.length > 2 ? `M0 0H${width}V${height}H0Z${outline}` : "");
    draw("corners", corners.map((corner) => `M${corner}h0`).join(""));
    draw("lane", lanes.map((share) => `M${share * width} 0V${height}`).join(""));
  };

  picture.addEventListener("click", ({ clientX, clientY }) => {
    const toFrame = picture.getScreenCTM()?.inverse();
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toFrame);
    show([...points, [share(x / width), share(y / height)]]);
  });
  find("#remove-point").addEventListener("click", () => show(points.slice(0, -1)));
  find("#clear-region").addEventListener("click", () => show([]));
  for (const edge of edges) edge.addEventListener("input", () => show());
  show();
}

/** A click close to the frame's edge means the edge. */
function share(value: number): number {
  if (value < 0.015) return 0;
  return value > 0.985 ? 1 : Number(value.toFixed(4));
}
