// Finds the plan in what a planner has printed.

/** What planners print before a plan, in the order FF, LPG, ENHSP, Fast Downward, TFD, Madagascar, unified-planning. */
const BANNERS = [
  /^ff: (found legal plan as follows|goal can be simplified to true\b.*)$/i,
  /^plan computed:$/i,
  /^(problem solved|found plan:)$/i,
  /^(\[t=.*\] )?solution found!$/i,
  /^(found new plan|rescheduled plan):$/i,
  /^plan found: \d+ steps$/i,
  /^(plan: )?(sequential|timetriggered)plan:$/i,
];
/** Those of OPTIC and POPF, and of LPG's files. Being comments, they mean nothing unless steps follow. */
const COMMENT_BANNER = /^;+ *(plan found with metric|solution found|version lpg)\b|;;;; solution found$/i;
/** In its files, LPG closes each line with a parenthesis too many. */
const STRAY = /(?<=\d\])\)(?=\s*$)/;
/** FF's own last step and the lines after its plan, ENHSP's pauses, OPTIC's mark for a goal state, and LPG's heading. */
const NOISE =
  /^((step\s*)?\d+:\s*REACH-GOAL$|step$|(plan cost|time spent):|[\d.]+ seconds |[\d.]+: -+waiting-+|\(G\)$|Time: \(ACTION\))/;

const NUMBER = String.raw`\d+\.?\d*(?:e[+-]?\d+)?`;
const NAME = String.raw`[\p{L}_][^\s();:,[\]]*`;
const ARGUMENT = String.raw`[^\s();:,[\]]+`;
const NUMBERED = new RegExp(String.raw`^(?:step\s*)?(${NUMBER})\s*:\s*`, "i");
const DURATION = new RegExp(String.raw`\s*\[${NUMBER}\]$`, "i");
const WORDS = new RegExp(String.raw`^${NAME}(\s+${ARGUMENT})*$`, "u");
const WITH_COST = new RegExp(String.raw`^(${NAME}(?:\s+${ARGUMENT})*)\s+\(-?${NUMBER}\)$`, "iu");
const CALLS = new RegExp(String.raw`^(${NAME}\([^();]*\)\s*)+$`, "u");
const LISTED = /^(\d+\.?\s*)?\([^()]*(\)\s*([([].*)?)?$/;
/** A parenthesis or a call, after any mark or number; or a step that has lost one of its parentheses. */
const MARKED = new RegExp(String.raw`^(step\b)?\P{L}*(\(|${NAME}\([^()]*\)?$|${NAME}(\s+${ARGUMENT})*\s*\)$)`, "iu");
/** Names in one case, perhaps with something in parentheses. A log's sentences have capitals or punctuation. */
const BARE_STEP = /^(\p{Ll}[\p{Ll}\p{N}_\s-]*|\p{Lu}[\p{Lu}\p{N}_\s-]*)(\([^()\s]*\)?)?$/u;

/** A line's steps in parentheses, if it has them in some planner's own way. */
function inParentheses(line: string, takesBareNames: boolean): string | undefined {
  const [number = "", time] = line.match(NUMBERED) ?? [];
  const code = line.slice(number.length).replace(/;.*/, "").trimEnd();
  const rest = code.replace(DURATION, "");
  const duration = code.slice(rest.length);
  // Madagascar's numbers, such as STEP 0.10 after STEP 0.9, are no times.
  const stamp = time === undefined || (/^step/i.test(number) && CALLS.test(rest)) ? "" : `${time}: `;
  if (WORDS.test(rest) && (number || (takesBareNames && !/\s/.test(rest)))) return `${stamp}(${rest})${duration}`;
  if (CALLS.test(rest)) return rest.replace(/([^\s(]+)\(/g, `${stamp}($1 `).replaceAll(",", " ") + duration;
  return WITH_COST.test(rest) ? rest.replace(WITH_COST, `${stamp}($1)`) : undefined;
}

function resemblesStep(line: string, isAfterBanner: boolean, followsStep: boolean): boolean {
  const code = line.replace(/;.*/, "").trimEnd();
  if (NUMBERED.test(code) || LISTED.test(code)) return true;
  const isNames = WORDS.test(code.replaceAll(",", " ")) && !code.endsWith(".");
  return isAfterBanner && (MARKED.test(code) || BARE_STEP.test(code) || (followsStep && isNames));
}

/** The lines from one banner to the next. */
interface Section {
  readonly banner: string;
  /** By line: each step in parentheses, and as it stands each other line that resembles one. */
  readonly steps: Map<number, string>;
}

function sectionsOf(lines: readonly string[]): Section[] {
  const sections: Section[] = [{ banner: "", steps: new Map() }];
  for (const [i, written] of lines.entries()) {
    const line = written.replace(STRAY, "");
    const bare = line.trim();
    const { banner, steps } = sections[sections.length - 1];
    if (COMMENT_BANNER.test(bare) || BANNERS.some((each) => each.test(bare))) {
      sections.push({ banner: bare, steps: new Map() });
    } else if (!bare.startsWith(";") && !NOISE.test(bare)) {
      const step = inParentheses(bare, /sequentialplan/i.test(banner));
      if (step !== undefined || resemblesStep(bare, banner !== "", steps.has(i - 1))) steps.set(i, step ?? line);
    }
  }
  return sections;
}

/**
 * The last plan in a text, on its own lines, with each step in parentheses and with the rest of a log left blank.
 * Whatever resembles a step or stands between two is kept, for the reader to refuse.
 * If there are earlier plans, `skipped` is the offset of their first step.
 */
export function lastPlanIn(text: string): { plan: string; skipped?: number } {
  const lines = text.split(/(?<=\n|\r(?!\n))/);
  const sections = sectionsOf(lines);
  const plans = sections.filter(({ steps }) => steps.size > 0);
  const chosen = plans.at(-1) ?? sections[0];
  const isLog = chosen.banner !== "" || sections.some(({ banner }) => banner !== "" && !COMMENT_BANNER.test(banner));
  const places = [...chosen.steps.keys()];
  const isInPlan = (i: number): boolean => !isLog || (i > places[0] && i < places[places.length - 1]);
  const rewrite = (line: string, i: number): string =>
    chosen.steps.get(i) ?? (isInPlan(i) && !NOISE.test(line.trim()) ? line : "");
  const plan = lines.map((line, i) => rewrite(line, i).trimEnd()).join("\n");
  const [first] = plans.length > 1 ? plans[0].steps.keys() : [];
  return first === undefined ? { plan } : { plan, skipped: lines.slice(0, first).join("").length };
}
