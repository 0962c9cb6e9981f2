import { element, find } from "../shared/dom.ts";
import { counted, icon, swatch, whereabouts } from "../workspace/panels/parts.ts";
import { colourOf, nameOf } from "../workspace/state/classes.ts";
import { follow } from "../workspace/state/signal.ts";
import { CONTEXT, loadPicture, overlay, WIDE_CONTEXT } from "./picture.ts";
import { COLUMNS, current, isPeeking, phase, screen, type Tile, toggle } from "./state.ts";

const views = new WeakMap<Tile, HTMLElement>();

export function followTiles(): void {
  const board = find("#tiles");
  follow([screen], () => {
    current.value = null;
    board.replaceChildren(...screen.value.map((tile) => views.get(tile) ?? viewOf(tile)));
    showTally();
  });
  follow([phase], () => {
    find("#grid").dataset.state = phase.value;
  });
  follow([isPeeking], () => find("#grid").classList.toggle("peeking", isPeeking.value));
}

export function moveFocus([dx, dy]: [number, number]): void {
  const tiles = screen.value;
  const next = current.value ? tiles[tiles.indexOf(current.value) + dx + dy * COLUMNS] : tiles[0];
  if (next) views.get(next)?.focus();
}

export async function enlarge({ patch }: Tile): Promise<void> {
  const picture = await loadPicture(patch, WIDE_CONTEXT);
  if (!picture) return;
  find("#closer-title").textContent = `${patch.frame.section} · ${whereabouts(patch.frame)}`;
  const outline = overlay(patch, WIDE_CONTEXT, colourOf(patch.class_id));
  find("#closer-picture").replaceChildren(picture, outline);
  find<HTMLDialogElement>("#closer").showModal();
}

function viewOf(tile: Tile): HTMLElement {
  const { patch, verdict } = tile;
  const view = element("div", { className: "tile", role: "checkbox", tabIndex: 0 });
  view.dataset.frameId = String(patch.frame.id);
  view.onclick = () => toggle(tile, "wrong");
  view.oncontextmenu = (event) => {
    event.preventDefault();
    toggle(tile, "unsure");
  };
  view.onpointermove = view.onfocus = () => {
    current.value = tile;
  };
  views.set(tile, view);
  void tile.picture.then((picture) => {
    if (!picture) {
      view.inert = true;
      verdict.watch(() => {
        verdict.value = "unsure";
      });
    }
    follow([verdict], () => paint(view, tile, picture ?? icon("image-off")));
  });
  return view;
}

function paint(view: HTMLElement, { patch, verdict: { value } }: Tile, picture: Node): void {
  const isFound = typeof value === "number";
  const name = nameOf(isFound ? value : patch.class_id);
  const label = isFound ? name : value === "wrong" ? `no ${name}` : "left out";
  view.ariaChecked = value === "unsure" ? "mixed" : String(isFound);
  view.title = `${patch.frame.section} · ${patch.frame.path}`;
  view.replaceChildren(
    element(
      "div",
      { className: "patch" },
      picture,
      overlay(patch, CONTEXT, isFound ? colourOf(value) : null),
    ),
    element(
      "p",
      {},
      isFound ? swatch(value) : icon(value === "wrong" ? "x" : "minus"),
      element("strong", {}, label),
      element("span", {}, whereabouts(patch.frame)),
    ),
  );
  showTally();
}

function showTally(): void {
  const verdicts = screen.value.map((tile) => tile.verdict.value);
  const count = (kind: string) => verdicts.filter((verdict) => verdict === kind).length;
  const right = verdicts.length - count("wrong") - count("unsure");
  const frames = new Set(screen.value.map(({ patch }) => patch.frame.id)).size;
  const parts = [
    `${right} right`,
    `${count("wrong")} wrong`,
    count("unsure") && `${count("unsure")} left out`,
    `from ${counted(frames, "frame")}`,
  ];
  find("#tally").textContent = verdicts.length ? parts.filter(Boolean).join(" · ") : "";
}
