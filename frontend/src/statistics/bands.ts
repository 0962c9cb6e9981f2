export interface Reading {
  value: number;
  text: string;
}

export interface Band {
  upTo: number;
  colour: string;
  title: string;
}

// Lightness falls from step to step, so the order survives colour blindness and grey print.
const COLOURS = ["#f6d353", "#f5a142", "#e8633a", "#c22e4f", "#84217a"];

/** Up to five bands of equal width. Each is named by the values that it really holds. */
export function bandsOf(readings: Reading[]): Band[] {
  const sorted = readings.toSorted((a, b) => a.value - b.value);
  const lowest = sorted[0]?.value ?? 0;
  const range = (sorted.at(-1)?.value ?? 0) - lowest;
  const step = ({ value }: Reading) =>
    range
      ? Math.min(Math.floor(((value - lowest) / range) * COLOURS.length), COLOURS.length - 1)
      : 0;
  return COLOURS.flatMap((colour, index) => {
    const own = sorted.filter((reading) => step(reading) === index);
    const [first, last] = [own[0], own.at(-1)];
    if (!first || !last) return [];
    const title = first.text === last.text ? first.text : `${first.text} to ${last.text}`;
    return [{ upTo: last.value, colour, title }];
  });
}
