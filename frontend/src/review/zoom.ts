const ZOOM = 3;

/** Zooms this picture and those beside it on the same spot, so that they can be compared. */
export function zoomOnClick(picture: SVGSVGElement): void {
  const { width, height } = picture.viewBox.baseVal;
  picture.addEventListener("click", ({ clientX, clientY }) => {
    const panels = picture.closest(".panels");
    const toFrame = picture.getScreenCTM()?.inverse();
    if (!panels || !toFrame) return;
    const zoom = panels.classList.toggle("zoomed") ? ZOOM : 1;
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toFrame);
    const start = (at: number, size: number) => Math.min(Math.max(at, 0), size) * (1 - 1 / zoom);
    const view = [start(x, width), start(y, height), width / zoom, height / zoom].join(" ");
    for (const each of panels.querySelectorAll(".frame-picture"))
      each.setAttribute("viewBox", view);
  });
}
