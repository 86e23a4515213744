import type { Fit } from "../learning/fit/fit.js";
import { inventedIn, withMeanings } from "../learning/hidden-state/comments.js";
import { type Invented, withInvented } from "../learning/hidden-state/invented.js";
import { Tracker } from "../learning/hidden-state/tracker.js";
import { possibleClauses } from "../pddl/chance.js";
import { isEmpty } from "../pddl/clauses.js";
import { literalsIn, namesOf } from "../pddl/formulas.js";
import { printOperator, printSignature } from "../pddl/print.js";
import { type DomainFile, parseDomain } from "../pddl/read-domain.js";
import { rewriteDomain, withOperator } from "../pddl/rewrite.js";
import { and, type Domain, type Operator } from "../pddl/syntax.js";

function speaksIn({ predicates }: Domain, operator: Operator): boolean {
  const parts = possibleClauses(operator).flatMap(({ atom, conditions }) => [atom, ...conditions]);
  return literalsIn(and([operator.precondition, ...parts])).every(
    ({ atom }) =>
      atom.predicate === "=" ||
      predicates.some(({ name, parameters }) => name === atom.predicate && parameters.length === atom.args.length),
  );
}

/** What repairs are derived from: the given model in the world's words, and what has been invented for it. */
export class Basis {
  /** The draft with the inventions. */
  readonly prior: DomainFile;
  readonly tracker: Tracker;

  constructor(
    readonly draft: DomainFile,
    readonly inventions: readonly Invented[] = [],
  ) {
    const { domain, source } = draft;
    const extended = inventions.length > 0 ? withInvented(domain, inventions, inventedIn(source.text).wait) : domain;
    const text = rewriteDomain(draft, extended);
    this.prior = extended === domain ? draft : parseDomain(text, source.file);
    this.tracker = new Tracker(
      this.prior.domain,
      withMeanings(text, inventions, this.prior.domain),
      inventions,
      domain,
    );
  }

  /** The same for another draft. The inventions stay if they mean the same in that. */
  withDraft(draft: DomainFile): Basis {
    const [before, now] = [this.draft, draft].map(({ domain: { operators, predicates, functions } }) => ({
      shapes: [...operators, ...predicates, ...functions].map(printSignature),
      taken: namesOf([...predicates, ...functions]).filter((name) => this.tracker.words.has(name)).length,
    }));
    const fits = before.shapes.every((each) => now.shapes.includes(each)) && before.taken === now.taken;
    return new Basis(draft, fits ? this.inventions : []);
  }

  /** A model of an `earlier` basis, on this one. An operator keeps its repairs if it reads as before, and `mayStay`. */
  carryOver(model: Domain, earlier: Basis, mayStay: (operator: Operator) => boolean): Domain {
    const { domain } = this.prior;
    const unchanged = new Set(domain.operators.map((each) => printOperator(each)));
    const isKept = (each: Operator, was: Operator | undefined): boolean =>
      was !== undefined && each !== was && unchanged.has(printOperator(was)) && speaksIn(domain, each) && mayStay(each);
    return model.operators
      .filter((each, i) => isKept(each, earlier.prior.domain.operators[i]))
      .reduce((next, each) => withOperator(next, each, domain), domain);
  }

  /** By operator, the parameters of which nothing was given. An empty one has only such, whatever an invention has added to it. */
  openParameters(added: Fit["added"] | undefined): Fit["added"] | undefined {
    if (this.inventions.length === 0) return added;
    const empty = this.draft.domain.operators.filter(isEmpty);
    return new Map([...(added ?? []), ...empty.map(({ name, parameters }) => [name, namesOf(parameters)] as const)]);
  }

  /** The draft's text, in which only what a model has otherwise is rewritten. */
  textOf(model: Domain): string {
    return withMeanings(rewriteDomain(this.prior, model), this.inventions, model);
  }
}
