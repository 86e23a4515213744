import { freshName, namesOf } from "../../pddl/formulas.js";
import type { Domain, Operator, Signature } from "../../pddl/syntax.js";
import { TypeHierarchy } from "../../pddl/types.js";
import { complementOf, type Latch } from "./latch.js";
import type { Role } from "./roles.js";

/** What a step has to do with an invented fact. */
export interface InventedRule extends Pick<Role, "operator" | "terms" | "only" | "nth"> {
  readonly value: boolean;
}

/** An invented predicate, as plain data. */
export interface Invention extends Signature {
  readonly effects: readonly InventedRule[];
  readonly needs: readonly InventedRule[];
  /** If not, it is not known how its facts start. */
  readonly startsFalse: boolean;
  /** The steps that flip it, or that set it once there have been so many since it was last cleared. */
  readonly counted?: Pick<Role, "operator" | "terms"> & { readonly times: number | "odd" };
}

export function operatorIn({ operators }: Domain, { operator }: Pick<Role, "operator">): Operator {
  return operators.find(({ name }) => name === operator) as Operator;
}

/** So that some step sets it, where its start leaves the choice. */
function oriented(latch: Latch): Latch {
  return latch.start === undefined && ![...latch.effects.values()].includes(true) ? complementOf(latch) : latch;
}

/** A latch is named after a step that sets it, and its arguments after that step's. */
function signatureOf(latch: Latch, domain: Domain, taken: readonly string[]): Signature {
  const { counted } = latch;
  const rules = [...[...latch.effects].sort(([x, a], [y, b]) => Number(b) - Number(a) || x.id - y.id), ...latch.needs];
  const roles = [...(counted ? [counted.role] : []), ...rules.map(([role]) => role)];
  const [setter] = roles;
  const { parameters } = operatorIn(domain, setter);
  const hierarchy = new TypeHierarchy(domain.types);
  const own = setter.terms.map((term, i) => {
    const types = roles.flatMap((role) =>
      typeof role.terms[i] === "string" ? [] : operatorIn(domain, role).parameters[role.terms[i]].types,
    );
    const widest = [...hierarchy.names()].filter((type) => hierarchy.within(types, [type]));
    const type = widest.find((each) => widest.every((other) => hierarchy.within([each], [other]))) ?? "object";
    return { name: typeof term === "string" ? `?x${i + 1}` : parameters[term].name, types: [type] };
  });
  const { operator, only, nth } = setter;
  const option = only
    ? `-${/^(true|false|n-?\d)/.test(only.value) ? `${parameters[only.place].name.slice(1)}-` : ""}${only.value}`
    : "";
  const verb = counted?.times === "odd" ? "toggled-by" : counted || latch.effects.get(setter) ? "after" : "fit-for";
  const times = typeof counted?.times === "number" ? counted.times : nth;
  const stem = `${verb}-${operator}${option}${times ? `-${times}-times` : ""}`;
  const longer = [stem, ...namesOf(own).map((name) => name.slice(1))].join("-");
  return { name: taken.includes(stem) ? freshName(longer, taken) : stem, parameters: own };
}

export function inventionsOf(latches: readonly Latch[], domain: Domain): Invention[] {
  const taken = namesOf([...domain.predicates, ...domain.functions]);
  const rulesOf = (map: ReadonlyMap<Role, boolean>): InventedRule[] =>
    [...map]
      .sort(([a], [b]) => a.id - b.id)
      .map(([{ operator, terms, only, nth }, value]) => ({
        operator,
        terms,
        ...(only && { only }),
        ...(nth && { nth }),
        value,
      }));
  return latches.map(oriented).map((latch) => {
    const signature = signatureOf(latch, domain, taken);
    const { counted } = latch;
    taken.push(signature.name);
    return {
      ...signature,
      effects: rulesOf(latch.effects),
      needs: rulesOf(latch.needs),
      startsFalse: latch.start === false,
      ...(counted && { counted: { operator: counted.role.operator, terms: counted.role.terms, times: counted.times } }),
    };
  });
}
