import "../review/review.css";
import { listenForKeys } from "../review/keys.ts";
import { zoomOnClick } from "../review/zoom.ts";

listenForKeys();
for (const picture of document.querySelectorAll<SVGSVGElement>(".panels .frame-picture")) {
  zoomOnClick(picture);
}
