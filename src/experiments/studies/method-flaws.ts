// Flaws to seed into HDDL's methods.

import { conjuncts, namesOf } from "../../pddl/formulas.js";
import { keeping, withMethods } from "../../pddl/networks.js";
import { printFormula } from "../../pddl/print.js";
import { and, atom, type Domain, type Formula, not, type TaskMethod } from "../../pddl/syntax.js";
import { TypeHierarchy } from "../../pddl/types.js";
import { product } from "../../support/collections.js";
import type { Random } from "../../support/random.js";

interface MethodFlaw {
  readonly kind: "deleted-method" | "dropped-condition" | "added-condition" | "dropped-subtask";
  readonly text: string;
  readonly domain: Domain;
}

function literalsOver({ parameters }: TaskMethod, domain: Domain): Formula[] {
  const types = new TypeHierarchy(domain.types);
  return domain.predicates.flatMap(({ name, parameters: slots }) =>
    [...product(slots.map((slot) => namesOf(parameters.filter((each) => types.within(each.types, slot.types)))))]
      .filter((args) => new Set(args).size === args.length)
      .flatMap((args) => [atom(name, ...args), not(atom(name, ...args))]),
  );
}

/** Every way to take one thing out of a method or to take it out whole, and for each method one more condition, at random. */
export function methodFlawsOf(domain: Domain, random: Random): MethodFlaw[] {
  const methods = domain.hierarchy?.methods ?? [];
  return methods.flatMap((method, at) => {
    const flaw = (kind: MethodFlaw["kind"], part: Formula | undefined, ...edited: TaskMethod[]): MethodFlaw => ({
      kind,
      text: part ? `${method.name} ${printFormula(part)}` : method.name,
      domain: withMethods(domain, methods.toSpliced(at, 1, ...edited)),
    });
    const parts = conjuncts(method.precondition);
    const others = literalsOver(method, domain).filter((each) => !parts.map(printFormula).includes(printFormula(each)));
    const added = others.length > 0 ? [random.pick(others)] : [];
    return [
      flaw("deleted-method", undefined),
      ...parts.map((each, i) =>
        flaw("dropped-condition", each, { ...method, precondition: and(parts.toSpliced(i, 1)) }),
      ),
      ...added.map((each) => flaw("added-condition", each, { ...method, precondition: and([...parts, each]) })),
      ...method.subtasks.map((each, i) =>
        flaw(
          "dropped-subtask",
          each,
          keeping(method, (j) => j !== i),
        ),
      ),
    ];
  });
}
