import { z } from "zod";
import { Checker } from "../pddl/checker.js";
import { freeVariables } from "../pddl/formulas.js";
import { domainIn, parseDomain } from "../pddl/read-domain.js";
import { parseFormula } from "../pddl/read-formula.js";
import type { Atom, Domain } from "../pddl/syntax.js";
import { didYouMean, InputError, type Source } from "../support/errors.js";
import type { Folder } from "../support/folder.js";
import { MAX_YAML_MEGABYTES, type Path, YamlFile } from "../support/yaml.js";
import type { ExpectationDefinition, MetaXpData, MetaXpNode } from "../trace/records.js";
import { Expectation } from "./expectation.js";
import { MentalCondition } from "./mental-condition.js";
import type { MetaAction } from "./meta-action.js";
import { metaDomainOf } from "./meta-domain.js";
import type { MetaXp } from "./meta-xp.js";

const EXPECTATIONS_FILE = /[\\/]expectations\.ya?ml$/i;
const VERSION = z.literal(1, { error: "this release reads version 1" });

const EXPECTATIONS = z.strictObject({
  version: VERSION,
  expectations: z.array(
    z.strictObject({ name: z.string(), before: z.string(), action: z.string(), after: z.string() }),
  ),
});

const META_XP = z.strictObject({
  version: VERSION,
  name: z.string(),
  expectation: z.string(),
  priority: z.number().default(0),
  explains: z.string(),
  nodes: z.record(
    z.string(),
    z.strictObject({
      role: z.enum(["asserted", "internal", "pre-xp"]),
      text: z.string(),
      holds: z.string().optional(),
      facts: z.array(z.string()).default([]),
      causes: z.array(z.string()).default([]),
    }),
  ),
  goal: z.strictObject({
    removes: z.string(),
    achieve: z.array(z.string()).min(1),
    helped: z.strictObject({ after: z.string(), holds: z.string() }).optional(),
  }),
});

/** A Meta-XP as its file has it, less the version. */
export interface MetaXpDefinition extends Omit<MetaXpData, "priority" | "nodes"> {
  readonly priority?: number;
  readonly nodes: Readonly<Record<string, Pick<MetaXpNode, "role" | "text"> & Partial<MetaXpNode>>>;
}

/** What a domain's code may add to the meta level. Each part replaces what has the same name. */
export interface MetaAdditions {
  readonly expectations?: readonly ExpectationDefinition[];
  readonly metaXps?: readonly MetaXpDefinition[];
  /** The text of a PDDL domain, whose types, predicates and operators join the meta level's own. */
  readonly metaDomain?: string;
  /** One for each new meta-level operator. */
  readonly metaActions?: readonly MetaAction[];
}

/** What the meta level knows: its expectations, its Meta-XPs in order of priority, and its own planning domain. */
export interface MetaLibrary {
  readonly expectations: readonly Expectation[];
  readonly metaXps: readonly MetaXp[];
  readonly domain: Domain;
  readonly actions: ReadonlyMap<string, MetaAction>;
}

/** Reads the built-in folder, then the given one, then what code adds. Later entries replace those of the same name. */
export function loadLibrary(
  mentalActions: readonly string[],
  folders: readonly Folder[],
  added: MetaAdditions = {},
): MetaLibrary {
  const { domain, actions } = metaDomainOf(
    [
      ...folders
        .filter((each) => each.has("meta-xps/meta-domain.pddl"))
        .map((each) => domainIn(each, "meta-xps/meta-domain.pddl")),
      ...(added.metaDomain === undefined ? [] : [parseDomain(added.metaDomain, "metaDomain")]),
    ],
    added.metaActions,
  );
  const files = folders.flatMap((each) =>
    each
      .list("meta-xps")
      .filter((name) => /^[^.].*\.ya?ml$/i.test(name))
      .sort()
      .map((name) => each.read(`meta-xps/${name}`, MAX_YAML_MEGABYTES)),
  );
  const inCode = (file: string, data: object): Source => ({
    file,
    text: JSON.stringify({ version: 1, ...data }, null, 2),
  });
  const isExpectations = ({ file }: Source): boolean => EXPECTATIONS_FILE.test(file);
  const expectations = new Map<string, Expectation>();
  for (const source of [
    ...files.filter(isExpectations),
    inCode("expectations", { expectations: added.expectations ?? [] }),
  ]) {
    const file = new YamlFile(source, EXPECTATIONS);
    for (const [i, data] of file.data.expectations.entries()) {
      file.mustBeOneOf(["expectations", i, "action"], data.action, "mental action", mentalActions);
      const [before, after] = (["before", "after"] as const).map((key) =>
        file.within(["expectations", i, key], () => new MentalCondition(data[key])),
      );
      expectations.set(data.name, new Expectation(data, before, after));
    }
  }
  const metaXps = new Map<string, MetaXp>();
  for (const source of [
    ...files.filter((path) => !isExpectations(path)),
    ...(added.metaXps ?? []).map((each, i) => inCode(`metaXps[${i}]`, each)),
  ]) {
    const metaXp = readMetaXp(new YamlFile(source, META_XP), expectations, domain, mentalActions);
    metaXps.set(metaXp.data.name, metaXp);
  }
  return {
    expectations: [...expectations.values()],
    metaXps: [...metaXps.values()].sort((a, b) => b.data.priority - a.data.priority),
    domain,
    actions,
  };
}

function readMetaXp(
  file: YamlFile<z.infer<typeof META_XP>>,
  expectations: ReadonlyMap<string, Expectation>,
  domain: Domain,
  mentalActions: readonly string[],
): MetaXp {
  const { version: _, ...data } = file.data;
  const names = Object.keys(data.nodes);
  const withRole = (role: string): string[] => names.filter((name) => data.nodes[name].role === role);
  file.mustBeOneOf(["expectation"], data.expectation, "expectation", [...expectations.keys()]);
  file.mustBeOneOf(["explains"], data.explains, "pre-XP node", withRole("pre-xp"));
  file.mustBeOneOf(["goal", "removes"], data.goal.removes, "XP-asserted node", withRole("asserted"));
  for (const name of names) {
    for (const [i, effect] of data.nodes[name].causes.entries())
      file.mustBeOneOf(["nodes", name, "causes", i], effect, "node", names);
  }
  const downstream = new Set([data.goal.removes]);
  for (const name of downstream) for (const effect of data.nodes[name].causes) downstream.add(effect);
  if (!downstream.has(data.explains))
    file.fail(["goal", "removes"], `no chain of causes leads from "${data.goal.removes}" to "${data.explains}"`);

  const conditions = [...withRole("pre-xp"), ...withRole("asserted"), ...withRole("internal")].flatMap((node) => {
    const { holds } = data.nodes[node];
    return holds === undefined
      ? []
      : { node, condition: file.within(["nodes", node, "holds"], () => new MentalCondition(holds)) };
  });
  const bound = [expectations.get(data.expectation)?.before, ...conditions.map(({ condition }) => condition)].flatMap(
    (each) => each?.variables ?? [],
  );
  const atoms = (texts: readonly string[], ...path: Path): Atom[] =>
    texts.map((text, i) =>
      file.within([...path, i], () => {
        const formula = parseFormula({ file: "fact", text }, (report) => new Checker(report, domain), "open");
        const loose = freeVariables(formula).find((name) => !bound.includes(name));
        if (formula.kind !== "atom") throw new InputError("expected one atom of the meta-level domain");
        if (loose) throw new InputError(`no node binds ${loose}${didYouMean(loose, bound)}`);
        return formula;
      }),
    );
  const { helped, removes, achieve } = data.goal;
  if (helped) file.mustBeOneOf(["goal", "helped", "after"], helped.after, "mental action", mentalActions);
  const cause = data.nodes[removes].holds;
  const test = helped?.holds ?? (cause ? `(not ${cause})` : "(and)");
  return {
    data,
    conditions,
    facts: names.flatMap((name) => atoms(data.nodes[name].facts, "nodes", name, "facts")),
    achieve: atoms(achieve, "goal", "achieve"),
    helped: {
      after: helped?.after,
      condition: file.within(["goal", "helped", "holds"], () => new MentalCondition(test)),
    },
  };
}
