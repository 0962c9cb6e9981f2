import { follow, type Signal } from "../state/signal.ts";
import { stageSize, view } from "../state/viewport.ts";

const SETTLED_MS = 120;

/**
 * Keeps a canvas painted: at most once per screen refresh, and only after the view or one of the
 * signals has changed. `paint` draws in frame pixels.
 *
 * While `isCostly` holds, a moving view only shifts the last painting, until it comes to rest.
 */
export function keepPainted(
  canvas: HTMLCanvasElement,
  signals: Pick<Signal<unknown>, "watch">[],
  paint: (context: CanvasRenderingContext2D) => void,
  isCostly = () => false,
): void {
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  let isDue = false;
  let paintedView = view.value;
  let settling: ReturnType<typeof setTimeout> | undefined;

  function repaint(): void {
    isDue = false;
    const ratio = devicePixelRatio;
    const width = Math.round(stageSize.value.width * ratio);
    const height = Math.round(stageSize.value.height * ratio);
    if (canvas.width !== width || canvas.height !== height) {
      Object.assign(canvas, { width, height });
    }
    canvas.style.transform = "";
    paintedView = view.value;
    const { x, y, scale } = paintedView;
    context.reset();
    context.setTransform(scale * ratio, 0, 0, scale * ratio, x * ratio, y * ratio);
    context.lineCap = context.lineJoin = "round";
    paint(context);
  }

  function repaintSoon(): void {
    clearTimeout(settling);
    if (!isDue) requestAnimationFrame(repaint);
    isDue = true;
  }

  function shift(): void {
    const by = view.value.scale / paintedView.scale;
    const [x, y] = [view.value.x - paintedView.x * by, view.value.y - paintedView.y * by];
    canvas.style.transform = `translate(${x}px, ${y}px) scale(${by})`;
    clearTimeout(settling);
    settling = setTimeout(repaintSoon, SETTLED_MS);
  }

  follow([stageSize, ...signals], repaintSoon);
  view.watch(() => (isCostly() ? shift() : repaintSoon()));
}
