/**
 * Sets of pixels, row by row. Their cost follows the outline and not the area, so a mask on a
 * line scan is as light to edit as any other.
 */

import type { Shape } from "./shapes.ts";

export type Span = [start: number, end: number];
/** By row. A row's spans are in order and do not touch, and empty rows are left out. */
export type Spans = Map<number, Span[]>;

export function addSpan(spans: Spans, y: number, [start, end]: Span): void {
  if (end <= start) return;
  const row = spans.get(y) ?? [];
  const touched = row.filter(([from, to]) => to >= start && from <= end);
  const joined: Span = [
    Math.min(start, touched[0]?.[0] ?? start),
    Math.max(end, touched.at(-1)?.[1] ?? end),
  ];
  const before = row.filter(([, to]) => to < start);
  spans.set(y, [...before, joined, ...row.slice(before.length + touched.length)]);
}

export function union(spans: Spans, more: Spans): Spans {
  const result = new Map(spans);
  for (const [y, row] of more) for (const span of row) addSpan(result, y, span);
  return result;
}

export function rowWithout(row: Span[], holes: Span[] = []): Span[] {
  return row.flatMap(([start, end]) => {
    const rest: Span[] = [];
    let from = start;
    for (const [holeStart, holeEnd] of holes) {
      if (holeEnd <= from || holeStart >= end) continue;
      if (holeStart > from) rest.push([from, holeStart]);
      from = holeEnd;
    }
    return from < end ? [...rest, [from, end] as Span] : rest;
  });
}

export function without(spans: Spans, holes: Spans): Spans {
  const rows = [...spans].map(([y, row]) => [y, rowWithout(row, holes.get(y))] as const);
  return new Map(rows.filter(([, row]) => row.length));
}

export function pixelCount(spans: Spans): number {
  return [...spans.values()].flat().reduce((sum, [start, end]) => sum + end - start, 0);
}

/** The stored form: run lengths over the bounding box, unset pixels first. */
export function asMask(spans: Spans): Pick<Shape, "kind" | "points" | "runs"> {
  const rows = [...spans].sort(([a], [b]) => a - b);
  const all = rows.flatMap(([y, row]) => row.map(([start, end]) => ({ y, start, end })));
  const left = all.reduce((least, { start }) => Math.min(least, start), Infinity);
  const right = all.reduce((most, { end }) => Math.max(most, end), 0);
  const [top, bottom] = [rows[0]?.[0] ?? 0, (rows.at(-1)?.[0] ?? 0) + 1];

  const runs: number[] = [];
  let reached = 0;
  for (const { y, start, end } of all) {
    const gap = (y - top) * (right - left) + start - left - reached;
    if (gap === 0 && runs.length) runs.push((runs.pop() as number) + end - start);
    else runs.push(gap, end - start);
    reached += gap + end - start;
  }
  const rest = (right - left) * (bottom - top) - reached;
  return {
    kind: "mask",
    points: [
      [left, top],
      [right, bottom],
    ],
    runs: rest ? [...runs, rest] : runs,
  };
}
