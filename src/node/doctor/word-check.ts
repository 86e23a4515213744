import { atomOf, textOf } from "../../logic/state.js";
import { conjuncts, isVariable, literalsIn, namesOf, untyped } from "../../pddl/formulas.js";
import { parseOpenGoal } from "../../pddl/read-open-problem.js";
import { parseSignature } from "../../pddl/read-signature.js";
import { isAction } from "../../pddl/snaps.js";
import type { Atom, Domain, Problem, Signature, Typed } from "../../pddl/syntax.js";
import { obtain } from "../../support/collections.js";
import { InputError } from "../../support/errors.js";
import { plural } from "../../support/prose.js";
import type { Observation } from "../../worlds/world.js";
import type { WorldFindings } from "./findings.js";

/** Checks that the replies of one episode declare their objects, and use each word in one way. */
export class WordCheck {
  readonly objects: Map<string, Typed>;
  /** The world's, or else the model's. */
  actions: readonly Signature[];
  hasGoal: boolean;
  #hasOwnActions = false;
  readonly #firstUses = new Map<string, Atom>();

  constructor(
    problem: Problem,
    model: Domain | undefined,
    private readonly findings: WorldFindings,
  ) {
    const stated = [...problem.init, ...literalsIn(problem.goal).map(({ atom }) => atom)];
    // What a problem names without declaring it is a constant.
    const named = untyped(stated.flatMap(({ args }) => args).filter((term) => !isVariable(term)));
    const declared = [...named, ...(model?.constants ?? []), ...problem.objects];
    this.objects = new Map(declared.map((object) => [object.name, object]));
    this.actions = model?.operators.filter(isAction) ?? [];
    this.hasGoal = conjuncts(problem.goal).length > 0;
    for (const atom of stated) this.#use("fact", atom);
  }

  open(reply: Observation): void {
    if (reply.actions) [this.actions, this.#hasOwnActions] = [reply.actions.map(parseSignature), true];
    const twin = namesOf(this.actions).find((name, i, names) => names.indexOf(name) < i);
    if (twin) this.findings.fault("twins", `two actions are called ${twin}`, "Give each action a name of its own.");
    this.hear(reply);
  }

  hear({ state, objects = {}, applicable, events, goals, withdrawn, complete, visible }: Observation): void {
    for (const [name, type] of Object.entries(objects)) obtain(this.objects, name, () => ({ name, types: [type] }));
    for (const atom of state.atoms()) this.#use("fact", atom);
    for (const fluent of Object.keys(state.values())) this.#use("value", atomOf(fluent));
    for (const form of complete ?? []) this.#use("fact", atomOf(form));
    for (const step of events ?? []) this.#use("step", atomOf(step));
    for (const step of applicable ?? []) this.#listed(step);
    for (const goal of [...(goals ?? []), ...(withdrawn ?? [])]) this.#goal(goal);
    this.#declared(visible ?? [], () => '"visible"');
    this.hasGoal ||= Boolean(goals?.length);
  }

  #declared(terms: readonly string[], place: () => string): void {
    const stranger = terms.find((term) => !isVariable(term) && !this.objects.has(term));
    if (stranger)
      this.findings.fault(
        "undeclared",
        `${place()} has the object "${stranger}", which is not declared`,
        'Name it under "objects" in the reply, or in the problem. If it is a constant of your model, add --model FILE.',
      );
  }

  #use(kind: "fact" | "value" | "step", atom: Atom): void {
    const text = ({ predicate, args }: Atom): string => textOf(predicate, args);
    this.#declared(atom.args, () => `the ${kind} ${text(atom)}`);
    const first = obtain(this.#firstUses, `${kind} ${atom.predicate}`, () => atom);
    if (first.args.length !== atom.args.length)
      this.findings.fault(
        `arity of ${atom.predicate}`,
        `${atom.predicate} has ${plural(first.args.length, "argument")} in ${text(first)} but ${atom.args.length} in ${text(atom)}`,
        "Always give it the same number, or use two names.",
      );
  }

  #listed(step: string): void {
    const atom = atomOf(step);
    this.#use("step", atom);
    const count = this.actions.find(({ name }) => name === atom.predicate)?.parameters.length;
    if (!this.#hasOwnActions || count === atom.args.length) return;
    this.findings.fault(
      `signature of ${atom.predicate}`,
      `"applicable" lists ${step}, but "actions" ${count === undefined ? `has no ${atom.predicate}` : `gives it ${plural(count, "parameter")}`}`,
      'Make "actions" agree with the steps.',
    );
  }

  #goal(text: string): void {
    try {
      for (const { atom } of literalsIn(parseOpenGoal(text, "the world"))) this.#use("fact", atom);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.findings.fault(
        "goal",
        `the goal ${JSON.stringify(text)} cannot be read: ${error.diagnostics[0]?.message ?? error.message}`,
        'Write a goal as a PDDL condition, such as "(at a b)".',
      );
    }
  }
}
