import { follow, type Signal } from "../state/signal.ts";
import { stageSize, view } from "../state/viewport.ts";

/**
 * Keeps a canvas painted: at most once per screen refresh, and only after the view or one of the
 * signals has changed. `paint` draws in frame pixels.
 */
export function keepPainted(
  canvas: HTMLCanvasElement,
  signals: Pick<Signal<unknown>, "watch">[],
  paint: (context: CanvasRenderingContext2D) => void,
): void {
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  let isDue = false;

  function repaint(): void {
    isDue = false;
    const ratio = devicePixelRatio;
    const width = Math.round(stageSize.value.width * ratio);
    const height = Math.round(stageSize.value.height * ratio);
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    context.reset();
    const { x, y, scale } = view.value;
    context.setTransform(scale * ratio, 0, 0, scale * ratio, x * ratio, y * ratio);
    context.lineCap = context.lineJoin = "round";
    paint(context);
  }

  follow([view, stageSize, ...signals], () => {
    if (!isDue) requestAnimationFrame(repaint);
    isDue = true;
  });
}
