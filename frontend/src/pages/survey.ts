import "../transfer/transfer.css";
import { editRegion } from "../transfer/region.ts";

const picture = document.querySelector<SVGSVGElement>("#region");
if (picture) editRegion(picture);
