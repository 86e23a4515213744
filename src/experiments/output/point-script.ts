/** Runs in the report, which holds its source, so it may use nothing from outside itself. */
function leadToTrials(): void {
  const labelOf = (mark: Element): string => mark.getAttribute("aria-label") ?? "";
  const MARK = ".role-mark > [aria-label]";

  /** A mark's label names its trials by id. This shows it, with the commands for their traces. */
  const show = (panel: Element, marks: readonly Element[]): void => {
    const lines = [...new Set(marks.map(labelOf))].flatMap((about) => {
      const ids = new Set(Array.from(about.matchAll(/\bid (\d+) \(/g), (match) => match[1]));
      return [about, ...Array.from(ids, (id) => `midca trace trial . ${id} --out trial-${id}.jsonl`)];
    });
    (panel.closest("figure")?.querySelector(".point") as Element).textContent = lines.join("\n");
  };

  /** A panel's points from left to right, and at each place from the top down. */
  const columnsOf = (points: readonly SVGElement[]): SVGElement[][] => {
    const places = points.map((point) => {
      const { x, y, width } = point.getBoundingClientRect();
      return { point, y, middle: x + width / 2 };
    });
    const columns: (typeof places)[] = [];
    for (const place of places.sort((a, b) => a.middle - b.middle)) {
      const last = columns.at(-1);
      if (last && place.middle - last[0].middle < 1) last.push(place);
      else columns.push([place]);
    }
    return columns.map((column) => column.sort((a, b) => a.y - b.y).map(({ point }) => point));
  };

  const neighbourOf = (from: SVGElement, key: string, points: readonly SVGElement[]): SVGElement | undefined => {
    const columns = columnsOf(points);
    const [all, at] = [columns.flat(), columns.findIndex((column) => column.includes(from))];
    const sameLine = (column: readonly SVGElement[] = [from]): SVGElement =>
      column.find((point) => point.getAttribute("fill") === from.getAttribute("fill")) ?? column[0];
    return {
      ArrowLeft: sameLine(columns[at - 1]),
      ArrowRight: sameLine(columns[at + 1]),
      ArrowUp: all[all.indexOf(from) - 1] ?? from,
      ArrowDown: all[all.indexOf(from) + 1] ?? from,
      Home: all[0],
      End: all.at(-1),
    }[key];
  };

  for (const panel of Array.from(document.querySelectorAll<SVGElement>(".panels > svg"))) {
    // A box is several marks with one label.
    const byLabel = new Map(Array.from(panel.querySelectorAll<SVGElement>(MARK), (mark) => [labelOf(mark), mark]));
    const points = [...byLabel.values()];
    // A panel may have hundreds of points, so Tab stops at one of them.
    const stopAt = (chosen: SVGElement): void => {
      for (const point of points) point.tabIndex = point === chosen ? 0 : -1;
    };
    if (points.length > 0) stopAt(columnsOf(points)[0][0]);
    // On the page, since Chromium lets any part of an SVG that listens for focus take it.
    document.addEventListener("focusin", ({ target }) => {
      const point = points.find((each) => each === target);
      if (!point) return;
      stopAt(point);
      show(panel, [point]);
    });
    panel.addEventListener("keydown", (event) => {
      const isPlain = !(event.altKey || event.ctrlKey || event.metaKey);
      const next = isPlain && neighbourOf(event.target as SVGElement, event.key, points);
      if (!next) return;
      event.preventDefault();
      next.focus();
    });
    panel.addEventListener("click", ({ clientX, clientY }) => {
      // Agents often tie, and then one's point covers another's.
      const marks = document.elementsFromPoint(clientX, clientY).filter((each) => each.matches(MARK));
      if (marks.length === 0) return;
      byLabel.get(labelOf(marks[0]))?.focus();
      show(panel, marks);
    });
  }
}

/** The report's script, which leads from a point, clicked or reached by keyboard, to its trials. */
export const POINT_SCRIPT: string = `(${leadToTrials})();`;
