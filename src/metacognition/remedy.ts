import { Checker } from "../pddl/checker.js";
import { asLiteral, conjuncts, freeVariables, type Literal } from "../pddl/formulas.js";
import { parseFormula } from "../pddl/read-formula.js";
import { type Atom, and } from "../pddl/syntax.js";
import { didYouMean, InputError } from "../support/errors.js";
import type { Path, YamlFile } from "../support/yaml.js";
import type { MetaXpData } from "../trace/records.js";
import type { CausalRoute } from "./causal-graph.js";
import { premiseOf, type Trigger } from "./expectation.js";
import type { MentalCondition } from "./introspection/mental-condition.js";
import type { Sort } from "./introspection/primitives.js";
import { isShape } from "./introspection/terms.js";
import type { MetaDomain } from "./meta-domain.js";
import type { MetaXp } from "./meta-xp.js";
import type { Patterns } from "./patterns.js";

/** What a Meta-XP tells the meta-level planner and asks of it, over the Meta-XP's variables. */
export interface Remedy {
  /** By node. */
  readonly facts: ReadonlyMap<string, readonly Atom[]>;
  readonly achieve: readonly Atom[];
  /** The literals of which one must come to hold for the blamed node to be undone. Absent in version 1. */
  readonly undoings?: readonly Literal[];
  readonly sorts: ReadonlyMap<string, Sort>;
  /** How to tell that the meta plan helped: at once, or after the next run of a mental action. */
  readonly helped: { readonly after?: string; readonly condition: MentalCondition };
}

export interface RemedialMetaXp extends MetaXp {
  readonly remedy: Remedy;
}

/** A node claims what its condition says in words that meta operators speak of, and its facts. */
function claimsOf(condition: MentalCondition | undefined, facts: readonly Atom[], { words }: MetaDomain): Literal[] {
  const inWords = conjuncts(condition?.written ?? and([])).flatMap((part) => {
    const literal = asLiteral(part);
    const predicate = [...words].find(([, word]) => word === literal?.atom.predicate)?.[0];
    return literal && predicate && !literal.atom.args.some(isShape)
      ? { ...literal, atom: { ...literal.atom, predicate } }
      : [];
  });
  return [...inWords, ...facts.map((each) => ({ atom: each, positive: true }))];
}

export function readRemedy(
  file: YamlFile<MetaXpData>,
  { data, conditions, routes }: MetaXp,
  { vocabulary, triggers }: Omit<Patterns, "metaXps">,
  meta: MetaDomain,
  mentalActions: readonly string[],
): Remedy {
  const premise = premiseOf(triggers.get(data.expectation) as Trigger);
  const boundOn = ({ needs }: CausalRoute): string[] =>
    [premise, ...needs.flatMap((node) => conditions.get(node) ?? [])].flatMap(({ variables }) => variables);
  const atoms = (texts: readonly string[], among: readonly CausalRoute[], ...path: Path): Atom[] =>
    texts.map((text, i) =>
      file.within([...path, i], () => {
        const formula = parseFormula({ file: "fact", text }, (report) => new Checker(report, meta.domain), "open");
        if (formula.kind !== "atom") throw new InputError("expected one atom of the meta-level domain");
        for (const bound of among.map(boundOn)) {
          const loose = freeVariables(formula).find((name) => !bound.includes(name));
          if (loose)
            throw new InputError(
              `no node binds ${loose}${routes.length > 1 ? " on every causal path" : ""}${didYouMean(loose, bound)}`,
            );
        }
        return formula;
      }),
    );
  const facts = new Map(
    Object.entries(data.nodes).map(([name, node]) => [
      name,
      atoms(
        node.facts,
        routes.filter(({ needs }) => needs.includes(name)),
        "nodes",
        name,
        "facts",
      ),
    ]),
  );
  const { helped, removes, achieve } = data.goal;
  const cause = data.nodes[removes].holds;
  if (data.version === 1 && achieve.length === 0)
    file.fail(["goal", "achieve"], '"goal.achieve" needs an atom in version 1');
  if (data.version === 2 && cause === undefined && facts.get(removes)?.length === 0)
    file.fail(["goal", "removes"], `"${removes}" has neither "holds" nor "facts", so there is nothing to undo`);
  if (helped) file.mustBeOneOf(["goal", "helped", "after"], helped.after, "mental action", mentalActions);
  const test = helped?.holds ?? (cause ? `(not ${cause})` : "(and)");
  const claims = claimsOf(conditions.get(removes), facts.get(removes) ?? [], meta);
  return {
    facts,
    achieve: atoms(achieve, routes, "goal", "achieve"),
    undoings: data.version === 1 ? undefined : claims.map((each) => ({ ...each, positive: !each.positive })),
    sorts: new Map([premise, ...conditions.values()].flatMap(({ sorts }) => [...sorts])),
    helped: {
      after: helped?.after,
      condition: file.within(["goal", "helped", "holds"], () => vocabulary.condition(test)),
    },
  };
}
