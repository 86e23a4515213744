import { METHOD_NAMES } from "../cognition/methods.js";
import {
  type DomainKnowledge,
  type GoalForm,
  type GoalPattern,
  OWN_GOALS,
  type Resource,
  SELF,
} from "../cognition/settings.js";
import { atomOf, textOf } from "../logic/state.js";
import { Checker } from "../pddl/checker.js";
import { printExpression } from "../pddl/expressions.js";
import {
  asLiteral,
  fluentsComparedIn,
  freeVariables,
  isVariable,
  type Literal,
  namesOf,
  untyped,
} from "../pddl/formulas.js";
import { domainIn } from "../pddl/read-domain.js";
import { parseFormula } from "../pddl/read-formula.js";
import { parseOpenGoal } from "../pddl/read-open-problem.js";
import { isTemporal } from "../pddl/snaps.js";
import type { Atom, Domain, Fluent, Formula } from "../pddl/syntax.js";
import { didYouMean, wrongArity } from "../support/errors.js";
import type { Folder } from "../support/folder.js";
import { MAX_YAML_MEGABYTES, type Path, YamlFile } from "../support/yaml.js";
import type { SightRule } from "../worlds/sighted-world.js";
import type { ExogenousOperator, ScriptedEvent, ScriptedGoal } from "../worlds/simulator.js";
import type { TimingOptions } from "../worlds/world-clock.js";
import { type AgentKind, BUILT_IN_KINDS, OUTSIDE, type Phrase } from "./domain.js";
import { DOMAIN_YAML, type DomainYaml, type WorldCommand } from "./domain-schema.js";

/** What `domain.yaml` says. */
interface DomainConfig {
  readonly description: string;
  readonly problems?: readonly string[];
  readonly world?: WorldCommand;
  readonly events: readonly ExogenousOperator[];
  readonly script: readonly ScriptedEvent[];
  readonly goals: readonly ScriptedGoal[];
  readonly timing: TimingOptions;
  readonly parameters?: Readonly<Record<string, string>>;
  readonly told: DomainKnowledge;
  readonly phrases: readonly Phrase[];
  readonly kinds: ReadonlyMap<string, AgentKind>;
}

/** What the names in `domain.yaml` may refer to. */
interface Known {
  readonly model: Domain;
  readonly truth: Domain;
  readonly metaXps: readonly string[];
  readonly planners: readonly string[];
}

class ConfigReader {
  readonly #file: YamlFile<DomainYaml>;
  readonly #data: DomainYaml;

  constructor(
    private readonly folder: Folder,
    private readonly known: Known,
  ) {
    const path = ["domain.yaml", "domain.yml"].find((name) => folder.has(name));
    this.#file = new YamlFile(
      path ? folder.read(path, MAX_YAML_MEGABYTES) : { file: "domain.yaml", text: "" },
      DOMAIN_YAML,
    );
    this.#data = this.#file.data;
  }

  read(): DomainConfig {
    const { description, problems, world, script, goals, priorities, sight, parameters } = this.#data;
    const events = this.#events();
    const told = {
      // How often an event happens is part of the truth.
      events: events.map(({ operator, seen }) => ({ operator, seen })),
      team: this.#team(),
      constraints: this.#data.always.map((text, i) => this.#constraint(["always", i], text)),
      ignored: this.#data.ignore.map((name) => name.toLowerCase()),
      patterns: goals.map((entry, i) => this.#pattern(entry, ["goals", i])),
      priorities: priorities.map((entry, i) => ({
        ...entry,
        goal: this.#form(["priorities", i, "goal"], entry.goal),
      })),
      resources: Object.entries(this.#data.resources).map(([name, entry]) => this.#resource(name, entry)),
      sight: sight.map((entry, i) => this.#sight(entry, ["sight", i])),
      generalisations: this.#generalisations(),
      settleFor: this.#settleFor(),
    };
    const scripted = script.flatMap(({ problem, cycle, time, step, goal, withdraw }, i) => {
      if ((cycle === undefined) === (time === undefined) || (time && !(step && isTemporal(this.known.truth))))
        this.#file.fail(
          ["script", i],
          'an entry must have a "cycle", or if it is a step among durative actions a "time"',
        );
      if ([step, goal, withdraw].filter((each) => each !== undefined).length !== 1)
        this.#file.fail(["script", i], 'an entry must have exactly one of "step", "goal" and "withdraw"');
      const call = step === undefined ? undefined : this.#event(["script", i, "step"], step);
      return call ? { problem, cycle, time, step: textOf(call.predicate, call.args) } : [];
    });
    const asked = script.flatMap(({ problem, cycle = 0, withdraw, goal = withdraw }) =>
      goal === undefined ? [] : { problem, cycle, goal, isWithdrawn: withdraw !== undefined },
    );
    return {
      description,
      problems,
      world,
      events,
      script: scripted,
      goals: asked,
      timing: this.#timing(),
      parameters,
      told,
      phrases: this.#phrases(),
      kinds: this.#kinds(),
    };
  }

  #timing(): TimingOptions {
    const { timing } = this.#data;
    const durative = namesOf(this.known.truth.operators.filter(({ duration }) => duration));
    for (const [i, step] of timing.stuck?.entries() ?? [])
      this.#file.mustBeOneOf(["timing", "stuck", i], atomOf(step).predicate, "durative action", durative);
    return timing;
  }

  #events(): ExogenousOperator[] {
    const operators = namesOf(this.known.truth.operators);
    return Object.entries(this.#data.events).map(([name, rest]) => {
      const operator = name.toLowerCase();
      if (!operators.includes(operator))
        this.#file.fail(["events", name], `the world has no action "${operator}"${didYouMean(operator, operators)}`);
      return { operator, ...rest };
    });
  }

  #event(at: Path, text: string): Atom {
    const call = atomOf(text);
    const listed = Object.keys(this.#data.events).map((name) => name.toLowerCase());
    const arity = this.known.truth.operators.find(({ name }) => name === call.predicate)?.parameters.length ?? 0;
    if (!listed.includes(call.predicate))
      this.#file.fail(at, `"${call.predicate}" is not listed under "events"${didYouMean(call.predicate, listed)}`);
    if (arity !== call.args.length) this.#file.fail(at, wrongArity(call.predicate, arity, call.args.length));
    return call;
  }

  #formula(at: Path, text: string): Formula {
    const formula = this.#file.within(at, () =>
      parseFormula({ file: "condition", text }, (report) => new Checker(report, this.known.model), "open"),
    );
    if (this.#data.team.length === 0 && freeVariables(formula).includes(SELF))
      this.#file.fail(at, `${SELF} stands for a member of the team, so it needs a "team"`);
    return formula;
  }

  /** An agent that adopts the world's words may be given a limit in words that it has yet to hear. */
  #constraint(at: Path, text: string): Formula {
    if (this.#data.defaults.fitVocabulary) return this.#file.within(at, () => parseOpenGoal(text, "the constraint"));
    const formula = this.#formula(at, text);
    const [loose] = freeVariables(formula);
    return loose ? this.#file.fail(at, `nothing binds ${loose}; write (forall (${loose}) ...)`) : formula;
  }

  #literal(at: Path, text: string): Literal {
    return asLiteral(this.#formula(at, text)) ?? this.#file.fail(at, "expected one atom, or its negation");
  }

  #pattern(entry: DomainYaml["goals"][number], at: Path): GoalPattern {
    const event = entry.event === undefined ? undefined : this.#event([...at, "event"], entry.event);
    if (event && new Set(event.args.filter((term) => isVariable(term) && term !== SELF)).size < event.args.length)
      this.#file.fail([...at, "event"], 'each argument must be a variable of its own; test it under "when"');
    const when = this.#formula([...at, "when"], entry.when);
    const given = [SELF, ...(event?.args ?? [])];
    const variables = freeVariables(when).filter((name) => !given.includes(name));
    const closed = (key: "goal" | "while", text: string): Formula => {
      const formula = this.#formula([...at, key], text);
      const loose = freeVariables(formula).find((name) => !variables.includes(name) && !given.includes(name));
      return loose ? this.#file.fail([...at, key], `neither "event" nor "when" binds ${loose}`) : formula;
    };
    const monitor = entry.while === undefined ? undefined : closed("while", entry.while);
    return { ...entry, event, when, goal: closed("goal", entry.goal), while: monitor, variables: untyped(variables) };
  }

  #sight(entry: DomainYaml["sight"][number], at: Path): SightRule {
    const { atom: fact, positive } = this.#literal([...at, "fact"], entry.fact);
    const isDerived = namesOf(this.known.model.axioms).includes(fact.predicate);
    if (!positive || fact.predicate === "=" || isDerived)
      this.#file.fail([...at, "fact"], "expected an atom of a predicate that the world reports");
    return { fact, when: this.#formula([...at, "when"], entry.when) };
  }

  #phrases(): Phrase[] {
    return Object.entries(this.#data.phrases).map(([text, formula]) => {
      const words = text.toLowerCase().split(/\s+/).filter(Boolean);
      const goal = this.#formula(["phrases", text], formula);
      const loose = freeVariables(goal).find((name) => !words.includes(name));
      return loose
        ? this.#file.fail(["phrases", text], `the goal uses ${loose}, which is not in the phrase`)
        : { words, goal };
    });
  }

  #isFunction(text: string): boolean {
    return namesOf(this.known.model.functions).includes(atomOf(text).predicate);
  }

  #fluent(at: Path, text: string): Fluent {
    const { predicate: head } = atomOf(text);
    if (!/^\s*(\([^()]+\)|[^\s()]+)\s*$/.test(text)) this.#file.fail(at, "expected one fluent, such as (fuel ?truck)");
    if (namesOf(this.known.model.predicates).includes(head) && !this.#isFunction(text))
      this.#file.fail(at, `"${head}" is a predicate, so it goes under "unit"`);
    this.#file.mustBeOneOf(at, head, "function of the agent's model", namesOf(this.known.model.functions));
    return fluentsComparedIn(this.#formula(at, `(> ${text} 0)`))[0];
  }

  #form(at: Path, text: string): GoalForm {
    if (this.#isFunction(text)) return this.#fluent(at, text);
    const [compared] = fluentsComparedIn(this.#formula(at, text));
    if (compared)
      this.#file.fail(at, `give only the fluent here, without the comparison: ${printExpression(compared)}`);
    return this.#literal(at, text);
  }

  #resource(name: string, { unit, fluent, spentOn }: DomainYaml["resources"][string]): Resource {
    const at = (key: string): Path => ["resources", name, key];
    const common = { name, spentOn: spentOn === undefined ? undefined : this.#form(at("spentOn"), spentOn) };
    if (unit === undefined && fluent !== undefined) return { ...common, fluent: this.#fluent(at("fluent"), fluent) };
    if (unit === undefined || fluent !== undefined)
      return this.#file.fail(["resources", name], 'a resource must have exactly one of "unit" and "fluent"');
    if (this.#isFunction(unit))
      this.#file.fail(at("unit"), `"${atomOf(unit).predicate}" is a function, so it goes under "fluent"`);
    const { atom, positive } = this.#literal(at("unit"), unit);
    if (!positive) this.#file.fail(at("unit"), '"unit" must be an atom, without "not"');
    return { ...common, unit: atom };
  }

  #settleFor(): Map<string, readonly number[]> {
    const entries = Object.entries(this.#data.settleFor).map(([key, bounds]) => {
      this.#file.mustBeOneOf(["settleFor", key], key.toLowerCase(), "function", namesOf(this.known.model.functions));
      return [key.toLowerCase(), bounds] as const;
    });
    return new Map(entries);
  }

  #generalisations(): Map<string, string> {
    const { predicates } = this.known.model;
    const arityOf = (predicate: string): number | undefined =>
      predicates.find(({ name }) => name === predicate)?.parameters.length;
    const table = new Map<string, string>();
    for (const [key, general] of Object.entries(this.#data.generalisations)) {
      const [at, special] = [["generalisations", key], key.toLowerCase()];
      for (const name of [special, general]) this.#file.mustBeOneOf(at, name, "predicate", namesOf(predicates));
      if (arityOf(special) !== arityOf(general))
        this.#file.fail(at, `"${special}" and "${general}" must take the same arguments`);
      for (let above: string | undefined = general; above; above = table.get(above))
        if (above === special) this.#file.fail(at, `"${special}" would be a special case of itself`);
      table.set(special, general);
    }
    return table;
  }

  #team(): string[] {
    const { team } = this.#data;
    const typed = this.known.model.constants.filter(({ types }) => !types.includes("object"));
    for (const [i, name] of team.entries()) {
      this.#file.mustBeOneOf(["team", i], name, "typed constant of the agent's model", namesOf(typed));
      if (team.indexOf(name) < i) this.#file.fail(["team", i], `"${name}" is listed twice`);
    }
    return team;
  }

  #kinds(): Map<string, AgentKind> {
    const { agents, defaults } = this.#data;
    const { never } = this.#data;
    const common = { ...this.#kind(["defaults"], defaults), ...(never.length > 0 && { never }) };
    const kinds = new Map([...BUILT_IN_KINDS].map(([name, kind]) => [name, { ...common, ...kind }]));
    for (const [name, entry] of Object.entries(agents))
      kinds.set(name, { ...(kinds.get(name) ?? common), ...this.#kind(["agents", name], entry) });
    return kinds;
  }

  #kind(at: Path, { model, ...settings }: DomainYaml["defaults"]): AgentKind {
    const { agents, goals, team } = this.#data;
    const file = this.#file;
    const planners = [...METHOD_NAMES, ...this.known.planners];
    const optional = [...goals.flatMap(({ name }) => name ?? []), ...OWN_GOALS, ...this.known.metaXps];
    const { fallbacks = [], without = [], colleagues = {} } = settings;
    for (const key of ["planner", "slowPlanner"] as const)
      if (settings[key]) file.mustBeOneOf([...at, key], settings[key], "planner", planners);
    for (const [i, each] of fallbacks.entries()) file.mustBeOneOf([...at, "fallbacks", i], each, "planner", planners);
    for (const [i, each] of without.entries())
      file.mustBeOneOf([...at, "without", i], each, "goal pattern or Meta-XP", optional);
    for (const [member, kind] of Object.entries(colleagues)) {
      file.mustBeOneOf([...at, "colleagues", member], member, "colleague", team.slice(1));
      file.mustBeOneOf([...at, "colleagues", member], kind, "kind of agent", [
        OUTSIDE,
        ...BUILT_IN_KINDS.keys(),
        ...Object.keys(agents),
      ]);
    }
    return { ...settings, ...(model && { model: domainIn(this.folder, model) }) };
  }
}

/** Reads and checks a `domain.yaml`. Without one, everything has its default. */
export function readConfig(folder: Folder, known: Known): DomainConfig {
  return new ConfigReader(folder, known).read();
}
