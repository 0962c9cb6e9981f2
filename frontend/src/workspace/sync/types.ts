/** What the server sends: see annotation/workspace/api/responses.py. */

import type { Point, Shape, Size } from "../geometry/shapes.ts";

export interface Setup {
  user: number;
  /** Names the browser's database for this installation, project and person. */
  store: string;
  survey: number | null;
  frame: number | null;
  review: number | null;
  /** Where a page that was opened for one frame leads afterwards. */
  exit: string | null;
}

export interface FrameRef {
  id: number;
  path: string;
  sha256: string;
  station_m: number | null;
}

export interface Place extends FrameRef, Size {
  survey: string;
  road: string;
  section: string;
  lane: string;
  /** The survey's region of interest, in shares of the frame's size. */
  roi: Point[] | null;
}

export interface Suggestions {
  model: number;
  thresholds: Record<number, number>;
  shapes: Shape[];
}

export interface Draft {
  parent_key: string | null;
  shapes: Shape[];
}

export interface Task {
  frame: Place;
  assignment: number | null;
  purpose: string;
  reason: string;
  blind: boolean;
  class_ids: number[];
  offered_class_ids: number[];
  start: { key: string; shapes: Shape[] } | null;
  suggestions: Suggestions | null;
  draft: Draft | null;
}

export interface Heat {
  cell: number;
  probability: string;
  uncertainty: string;
  least_certain: Point[];
}

export interface LabelClass {
  id: number;
  name: string;
  colour: string;
  is_distress: boolean;
  archived: boolean;
  guidance: string;
  examples: { url: string; caption: string }[];
}
