import type { Chart } from "./chart.js";

/** Each text, with a number after it if an earlier one is the same. File names may differ in case alone. */
function numbered(texts: readonly string[], joiner: string): string[] {
  const taken = new Set<string>();
  return texts.map((text) => {
    let free = text;
    for (let count = 2; taken.has(free.toLowerCase()); count++) free = `${text}${joiner}${count}`;
    taken.add(free.toLowerCase());
    return free;
  });
}

/** Gives each figure a file name and a title of its own. Those that share a title add what they differ in. */
export function toldApart(charts: readonly Chart[]): Chart[] {
  const described = charts.map(({ title, traits = [] }) => {
    const namesakes = charts.filter((other) => other.title === title);
    const own = traits.filter((trait, i) => trait && namesakes.some((other) => other.traits?.[i] !== trait));
    return [title, ...own].join(", ");
  });
  const [names, titles] = [
    numbered(
      charts.map(({ name }) => name),
      "-",
    ),
    numbered(described, ", figure "),
  ];
  return charts.map((chart, i) => ({ ...chart, name: names[i], title: titles[i] }));
}
