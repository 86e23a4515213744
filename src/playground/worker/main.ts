import { fork } from "../../agent/fork/fork.js";
import { repair } from "../../browser.js";
import { parseDraft } from "../../pddl/draft/read-draft.js";
import { parseDomain } from "../../pddl/read-domain.js";
import { parseOpenProblem } from "../../pddl/read-open-problem.js";
import { decodeJson } from "../../support/decode.js";
import { messageOf } from "../../support/errors.js";
import { checkedSteps, eventsOfLines } from "../../trace/read-lines.js";
import type { EngineCalls, EngineMessage, EngineRequest } from "../messages.js";
import { BELIEVED, TRUE } from "../project.js";
import { domainFor, moduleFor } from "./domains.js";
import { RunFeed } from "./feed.js";
import { inspect } from "./inspect.js";
import { LiveRun } from "./live-run.js";

// A worker makes one run at most. The page ends it to stop that run, whatever it is doing.
const feed = new RunFeed();
let live: LiveRun;
let toRepair: Parameters<typeof repair>[0];

const CALLS: EngineCalls = {
  inspect,
  begin(project, choices) {
    const domain = domainFor(project);
    feed.drawWith(domain.picture);
    live = new LiveRun(domain, parseDomain(project.texts[TRUE], TRUE).domain, choices, feed.listen, feed.warn);
    return live.begin();
  },
  advance: (milliseconds) => live.advance(milliseconds),
  alter: (changes) => live.alter(changes),
  async fork(project, events, at, { model, ...changes }) {
    const domain = domainFor(project);
    feed.drawWith(domain.picture);
    const believed = model === undefined ? undefined : parseDomain(model, BELIEVED);
    const options = { ...changes, at, model: believed, listeners: [feed.listen] };
    const { knowledge: _, ...result } = await fork(domain, events, options);
    return result;
  },
  beginRepair(project, { problem, seed }) {
    const { texts } = project;
    const draft = parseDraft(texts[BELIEVED], BELIEVED);
    // The draft might not fit the domain's world and problems.
    const domain = domainFor({ ...project, texts: { ...texts, [BELIEVED]: texts[TRUE] } });
    const problems = domain
      .problems(problem ? [problem] : [])
      .map(({ file }) => ({ problem: parseOpenProblem(texts[file], file), file }));
    feed.drawWith(domain.picture);
    const world = domain.createWorld({ seed });
    toRepair = { domain, draft, world, problems, seed, listeners: [feed.listen] };
  },
  async repair() {
    const { knowledge: _, ...report } = await repair(toRepair);
    return report;
  },
  async open(file, projects) {
    const text = decodeJson(file.name, new Uint8Array(await file.arrayBuffer()));
    const lines = text.split("\n").map((line, i, all) => [line, i < all.length - 1] as const);
    for (const { event, after } of checkedSteps(file.name, eventsOfLines(file.name, lines, feed.warn))) {
      const own = event.type === "header" && projects.find(({ name }) => name === event.configuration.domain);
      if (own) feed.drawWith(moduleFor(own).picture);
      feed.add(event, after);
    }
  },
};

async function answer({ id, name, args }: EngineRequest): Promise<void> {
  let message: EngineMessage;
  try {
    message = { id, value: await Reflect.apply(CALLS[name], CALLS, args) };
  } catch (error) {
    message = { id, error: messageOf(error) };
  }
  feed.flush();
  postMessage(message);
}

// One at a time, or a second press of Step would enter a step that is under way.
let last = Promise.resolve();
addEventListener("message", ({ data }: MessageEvent<EngineRequest>) => {
  last = last.then(() => answer(data));
});
