import "../transfer/transfer.css";
import { watchDropZone } from "../transfer/drop-zone.ts";

const zone = document.getElementById("drop-zone");
if (zone) watchDropZone(zone);
