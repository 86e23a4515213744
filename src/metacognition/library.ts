import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { z } from "zod";
import { Checker } from "../pddl/checker.js";
import { freeVariables } from "../pddl/formulas.js";
import { loadDomainFile } from "../pddl/load.js";
import { parseFormula } from "../pddl/read-formula.js";
import type { Atom, Domain } from "../pddl/syntax.js";
import { didYouMean, InputError } from "../support/errors.js";
import { type Path, YamlFile } from "../support/yaml.js";
import { Expectation } from "./expectation.js";
import { MentalCondition } from "./introspection.js";
import type { MetaXp } from "./meta-xp.js";

const BUILT_IN = fileURLToPath(new URL("../../meta-xps", import.meta.url));
const EXPECTATIONS_FILE = /^expectations\.ya?ml$/i;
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

/** What the meta level knows: its expectations, its Meta-XPs in order of priority, and its own planning domain. */
export interface MetaLibrary {
  readonly expectations: readonly Expectation[];
  readonly metaXps: readonly MetaXp[];
  readonly domain: Domain;
}

/** Reads the built-in folder and then the given one, whose entries replace those of the same name. */
export function loadLibrary(mentalActions: readonly string[], folder?: string): MetaLibrary {
  const folders = [BUILT_IN, ...(folder && existsSync(folder) ? [folder] : [])];
  const domain = loadDomainFile(
    folders.map((each) => join(each, "meta-domain.pddl")).findLast(existsSync) ?? "meta-domain.pddl",
  ).domain;
  const files = folders.flatMap((each) =>
    readdirSync(each)
      .filter((name) => /^[^.].*\.ya?ml$/i.test(name))
      .sort()
      .map((name) => ({ name, path: join(each, name) })),
  );
  const expectations = new Map<string, Expectation>();
  for (const { path } of files.filter(({ name }) => EXPECTATIONS_FILE.test(name))) {
    const file = new YamlFile(path, EXPECTATIONS);
    for (const [i, data] of file.data.expectations.entries()) {
      mustBeOneOf(file, ["expectations", i, "action"], data.action, "mental action", mentalActions);
      const [before, after] = (["before", "after"] as const).map((key) =>
        file.within(["expectations", i, key], () => new MentalCondition(data[key])),
      );
      expectations.set(data.name, new Expectation(data, before, after));
    }
  }
  const metaXps = new Map<string, MetaXp>();
  for (const { path } of files.filter(({ name }) => !EXPECTATIONS_FILE.test(name))) {
    const metaXp = readMetaXp(new YamlFile(path, META_XP), expectations, domain, mentalActions);
    metaXps.set(metaXp.data.name, metaXp);
  }
  return {
    expectations: [...expectations.values()],
    metaXps: [...metaXps.values()].sort((a, b) => b.data.priority - a.data.priority),
    domain,
  };
}

function mustBeOneOf(file: YamlFile<unknown>, path: Path, name: string, what: string, known: readonly string[]): void {
  if (!known.includes(name))
    file.fail(path, `"${name}" is no ${what}${didYouMean(name, known) || `; there are: ${known.join(", ")}`}`);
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
  mustBeOneOf(file, ["expectation"], data.expectation, "expectation", [...expectations.keys()]);
  mustBeOneOf(file, ["explains"], data.explains, "pre-XP node", withRole("pre-xp"));
  mustBeOneOf(file, ["goal", "removes"], data.goal.removes, "XP-asserted node", withRole("asserted"));
  for (const name of names) {
    for (const [i, effect] of data.nodes[name].causes.entries())
      mustBeOneOf(file, ["nodes", name, "causes", i], effect, "node", names);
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
  if (helped) mustBeOneOf(file, ["goal", "helped", "after"], helped.after, "mental action", mentalActions);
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
