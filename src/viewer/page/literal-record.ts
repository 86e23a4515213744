import { parseStep } from "../../logic/step.js";
import { bind, isVariable, substituteAtom } from "../../pddl/formulas.js";
import type { Operator } from "../../pddl/syntax.js";
import type { LiteralLife } from "./literals.js";
import type { ViewedRun } from "./run.js";
import type { OperatorVersion } from "./versions.js";

/** One use of an operator: its `world` event, and the perception that followed. */
interface OperatorUse {
  readonly id: number;
  readonly seen?: number;
  readonly ok?: boolean;
  readonly terms: ReadonlyMap<string, string>;
}

export function usesOf({ events }: ViewedRun, name: string, versions: readonly OperatorVersion[]): OperatorUse[] {
  const uses: { -readonly [K in keyof OperatorUse]: OperatorUse[K] }[] = [];
  let open: (typeof uses)[number] | undefined;
  for (const event of events) {
    if (event.type === "mental" && event.action === "perceive" && open) open.seen ??= event.id;
    if (event.type === "episode") open = undefined;
    if (event.type !== "world" || !event.step) continue;
    const { operator, args } = parseStep(event.step);
    const used: Operator | undefined = versions.findLast((each) => each.event.id < event.id)?.operator;
    if (operator !== name || !used) continue;
    open = { id: event.id, ok: event.ok, terms: bind(used.parameters, args) };
    uses.push(open);
  }
  return uses;
}

/** What the run's steps say about a plain literal, by the states as the agent saw them. Steps that overlap cannot be counted so. */
export function tellRecord({ part, plain }: LiteralLife, uses: readonly OperatorUse[], run: ViewedRun): string {
  if (!plain || run.hasTime) return "";
  const known = uses.filter(({ terms }) => plain.atom.args.every((term) => !isVariable(term) || terms.has(term)));
  const holds = ({ terms }: OperatorUse, id: number): boolean =>
    run.step(id).after.world.has(substituteAtom(plain.atom, terms)) === plain.positive;
  const share = (
    verb: string,
    all: readonly OperatorUse[],
    test: (use: OperatorUse) => boolean,
    kind: string,
  ): string => (all.length > 0 ? `${verb} ${all.filter(test).length} of ${all.length} ${kind}` : "");
  if (part === "effect") {
    const telling = known.filter((use) => use.ok !== false && use.seen !== undefined && !holds(use, use.id));
    return (
      share("came about in", telling, (use) => holds(use, use.seen ?? use.id), "that could show it") ||
      "no step could show it"
    );
  }
  return [
    share(
      "true in",
      known.filter(({ ok }) => ok === true),
      (use) => holds(use, use.id),
      "accepted",
    ),
    share(
      "false in",
      known.filter(({ ok }) => ok === false),
      (use) => !holds(use, use.id),
      "refused",
    ),
  ]
    .filter(Boolean)
    .join("; ");
}
