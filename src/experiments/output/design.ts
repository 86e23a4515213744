import { basename } from "node:path";
import { escapeHtml } from "../../support/html.js";
import { listOf, plural } from "../../support/prose.js";
import { trialsPerRun } from "../config.js";
import { runsOf } from "../runs.js";
import { labelOf, meaningOf, meaningOfAgent, tellCondition, variedIn } from "./glossary.js";
import type { Sample } from "./sample.js";
import type { Summary } from "./summary.js";

const VALUES_LISTED = 12;

function definitions(
  title: string,
  entries: readonly (readonly [term: string, remark: string, meaning?: string])[],
): string {
  const items = entries.map(
    ([term, remark, meaning]) =>
      `<dt>${escapeHtml(term)} <small>${escapeHtml(remark)}</small></dt>${meaning ? `<dd>${escapeHtml(meaning)}</dd>` : ""}`,
  );
  return items.length > 0 ? `<h3>${title}</h3><dl>${items.join("\n")}</dl>` : "";
}

/** The conditions for which the study gave no trial, as the repair study does for a flaw that the domain cannot have. */
function emptyConditions({ experiment }: Sample, { means }: Summary): string[] {
  const nameOf = (parameters: Readonly<Record<string, unknown>>): string =>
    tellCondition(
      Object.fromEntries(variedIn(experiment.parameters).map((name) => [name, parameters[name]])),
      experiment,
    );
  const found = new Set(means.map(({ parameters }) => nameOf(parameters)));
  return [...new Set(runsOf(experiment).map(({ parameters }) => nameOf(parameters)))].filter(
    (name) => name && !found.has(name),
  );
}

/** What was run, in a paragraph. */
export function tellDesign(sample: Sample, summary: Summary): string {
  const { experiment } = sample;
  const { domain, about, seeds, training, seeding } = experiment;
  const empty = emptyConditions(sample, summary);
  return [
    domain && `The domain is ${basename(domain)}.${about ? ` ${about}` : ""}`,
    `Each agent had ${plural(trialsPerRun(experiment), "trial")}${training ? ` after ${plural(training, "episode")} of training` : ""}`.concat(
      variedIn(experiment.parameters).length > 0 ? " in each condition" : "",
      seeds.length > 1 ? `, with each of ${seeds.length} seeds.` : ", with one seed.",
    ),
    seeding === "shared"
      ? "Agents and conditions get the same random numbers."
      : "Agents get the same random numbers, but conditions do not.",
    `Of the trials, ${summary.trials.toLocaleString("en")} in all, ${summary.failed || "none"} ended in an error.`,
    empty.length > 0 && `There are no results for ${listOf(empty)}, where no trial applied or none finished.`,
  ]
    .filter(Boolean)
    .join(" ");
}

export function agentsOf({ experiment }: Sample): string {
  const items = experiment.agents.flatMap((agent) => {
    const meaning = meaningOfAgent(agent, experiment);
    return meaning ? `<li><b>${escapeHtml(agent)}</b>: ${escapeHtml(meaning)}</li>` : [];
  });
  return items.length > 0 ? `<ul>${items.join("")}</ul>` : "";
}

/** The parameters and measures, each with its meaning and its column in `trials.csv`. */
export function glossaryOf({ experiment }: Sample): string {
  const { parameters, series, measures } = experiment;
  const settings = Object.entries({ ...parameters, ...series }).map(([name, values]) => {
    const shown = values.length > VALUES_LISTED ? [...values.slice(0, 3), "…", values.at(-1)] : values;
    const remark = `${name} = ${shown.join(", ")}${name in series ? ", in turn for one agent" : ""}`;
    return [labelOf(name, experiment), remark, meaningOf(name, experiment)] as const;
  });
  return [
    definitions("Parameters", settings),
    definitions(
      "Measures",
      measures.map((name) => [labelOf(name, experiment), name, meaningOf(name, experiment)]),
    ),
  ].join("\n");
}
