import type { AgentDomain, TrialParameters } from "../agent/domain.js";
import type { SeriesProblems } from "../agent/episode-series.js";
import { InputError, unknownName } from "../support/errors.js";
import { Random } from "../support/random.js";
import { watch } from "../support/watch.js";

/** How many problems are made where the domain has no series of its own to match. */
const PROBLEMS = 5;

/** @param declared If it is absent, any name is taken. */
export function refuseUnknownParameters(
  owner: string,
  declared: object | undefined,
  given: TrialParameters = {},
): void {
  if (!declared) return;
  const known = Object.keys(declared);
  const stray = Object.keys(given).find((name) => !known.includes(name));
  if (stray) throw unknownName(owner, "parameter", stray, known);
}

/** The parameters that `run --set` gives a domain, and which of them its code has read. */
export class GivenParameters {
  readonly #read = new Set<string>();

  constructor(
    private readonly domain: AgentDomain,
    readonly values: TrialParameters = {},
  ) {
    refuseUnknownParameters(domain.name, domain.parameters, values);
  }

  /** The values, as an object that notes what is read of it. */
  get watched(): TrialParameters {
    return watch(this.values, this.#read);
  }

  get #readSoFar(): string[] {
    return Object.keys(this.values).filter((name) => this.#read.has(name));
  }

  /** New problems in place of the domain's series, if a parameter is about how problems are made. */
  problems(series: SeriesProblems, areNamed: boolean, seed: number): SeriesProblems {
    const { generate } = this.domain;
    if (!generate || Object.keys(this.values).length === 0) return series;
    const random = new Random(seed, "problems");
    const first = generate(this.watched, random);
    const [read] = this.#readSoFar;
    if (!read) return series;
    if (areNamed)
      throw new InputError(
        `"${read}" is about how new problems are made, so it cannot be used with named problems; leave out one or the other`,
      );
    return Array.from({ length: series.length || PROBLEMS }, (_, i) => {
      const problem = i === 0 ? first : generate(this.values, random);
      return { problem: { ...problem, name: `${problem.name}-${i + 1}` } };
    });
  }

  /** A parameter that nothing has read has had no effect. */
  warnOfUnread(): void {
    const unread = Object.keys(this.values).filter((name) => !this.#read.has(name));
    if (unread.length > 0)
      console.error(`warning: nothing in ${this.domain.name} read the parameter ${unread.join(" or ")}`);
  }
}
