import type { RepairReport } from "../../agent/repair/report.js";
import { messageOf } from "../../support/errors.js";
import type { RunData } from "../../viewer/data.js";
import { emptyRun, withParts } from "../../viewer/pack.js";
import type { Alterations, RunChoices } from "../messages.js";
import type { Project } from "../project.js";
import { finalRepair } from "./ending.js";
import { Engine } from "./engine.js";

/** In milliseconds: how often a growing run is drawn, and how long a worker runs at full speed before it reports. */
const FRAME = 100;
const END = Number.POSITIVE_INFINITY;

export interface FinishedRepair {
  readonly report: RepairReport;
  readonly project: Project;
}

export interface ShownRuns {
  readonly activity: "idle" | "running" | "paused" | "forking" | "repairing" | "stopped" | "done";
  /** What is being done to make a run that will take the place of these. */
  readonly preparing?: string;
  /** The run, and any fork of it. */
  readonly runs: readonly RunData[];
  /** What they were made from, if they can be forked. */
  readonly project?: Project;
  readonly choices?: RunChoices;
  /** What the fork changed. */
  readonly changes?: Alterations;
  /** Where the viewer was last sent. */
  readonly jump?: readonly number[];
  readonly learned?: string;
  /** The differences from the true model that the run did not test. */
  readonly untested?: readonly string[];
  /** How far its model can be trusted. */
  readonly advice?: string;
  readonly repair?: FinishedRepair;
  readonly error?: string;
}

/** Starts, paces and stops the workers, and gathers the runs that they make. */
export class Conductor {
  now: ShownRuns = { activity: "idle", runs: [] };
  /** The milliseconds between two actions. */
  delay = 0;
  /** The step that the viewer shows of each run. */
  places: readonly number[] = [];
  /** Whether the viewer is at the end of the run, and the user has not gone elsewhere. */
  isFollowed = true;
  /** Each project's last repair, which outlasts its run. */
  readonly repairs = new Map<string, FinishedRepair>();
  #engine: Engine | undefined;
  /** The worker that is preparing the next run. */
  #next: Engine | undefined;
  /** What has come of the last run since it was drawn. */
  #parts: RunData[] = [];
  /** Goes up whenever the loop that paces a run should end. */
  #turn = 0;

  constructor(
    private readonly script: string,
    private readonly onChange: (now: ShownRuns) => void,
  ) {}

  /** Begins a run, leaves it paused, and says whether it could. */
  begin(project: Project, choices: RunChoices): Promise<boolean> {
    return this.#prepare("Starting", "the run", async (engine) => {
      await engine.call("begin", project, choices);
      return { activity: "paused", project, choices };
    });
  }

  async play(): Promise<void> {
    this.#cancelNext();
    const turn = ++this.#turn;
    this.isFollowed = true;
    this.#update({ activity: "running", jump: [END], error: undefined });
    while (turn === this.#turn) {
      const rest = new Promise((resolve) => setTimeout(resolve, this.delay));
      await this.#advance(this.delay > 0 ? 0 : FRAME);
      await rest;
    }
  }

  pause(): void {
    this.#turn++;
    if (this.now.activity === "running") this.#update({ activity: "paused" });
  }

  step(): Promise<void> {
    this.pause();
    this.#cancelNext();
    this.#update({ jump: [END], error: undefined });
    return this.#advance(0);
  }

  stop(): void {
    if (this.#next) this.#cancelNext();
    else this.#finish({ activity: "stopped" });
  }

  /** Changes the paused run, and takes the step in which that tells. */
  async alter(changes: Alterations): Promise<void> {
    await this.#engine?.call("alter", changes);
    void this.step();
  }

  /** @throws if the changes do not fit. The runs are then as they were. */
  async fork(run: number, at: number, changes: Alterations): Promise<void> {
    this.#cancelNext();
    // A fork goes through the problems of its original, so that is run to its end first.
    const isUnfinished = this.now.activity === "paused";
    if (isUnfinished) this.#update({ activity: "forking" });
    while (isUnfinished && this.now.activity === "forking") await this.#advance(FRAME);
    const before = { changes: undefined, ...this.now, jump: this.places };
    const base = run === 0 ? before.runs[0] : { ...before.runs[run], name: "the earlier fork" };
    const engine = new Engine(this.script, this.#take);
    const runs = [base, emptyRun("the fork")];
    this.#show(engine, {
      ...before,
      activity: "forking",
      changes,
      runs,
      jump: [at, END],
      untested: undefined,
      advice: undefined,
    });
    try {
      const result = await engine.call("fork", before.project as Project, base.events, at, changes);
      const { original, forked } = result.parting ?? {};
      const jump = result.parting
        ? [original?.event ?? forked?.event ?? at, forked?.event ?? original?.event ?? at]
        : [at, result.at];
      this.#finish({ activity: "done", jump, error: result.cutShort });
    } catch (error) {
      this.#finish(before);
      throw error;
    }
  }

  /** Begins a repair, and says whether it could. */
  async repair(project: Project, choices: RunChoices): Promise<boolean> {
    const hasBegun = await this.#prepare("Starting", "the repair", async (engine) => {
      await engine.call("beginRepair", project, choices);
      return { activity: "repairing" };
    });
    if (!hasBegun) return false;
    this.#engine?.call("repair").then((report) => {
      const repair = { report, project };
      this.repairs.set(project.name, repair);
      this.#finish({ activity: "done", repair, learned: report.model });
    }, this.#fail);
    return true;
  }

  /** Shows a trace, and says whether it could. */
  async open(file: File, projects: readonly Project[]): Promise<boolean> {
    const isRead = await this.#prepare("Opening", file.name, async (engine) => {
      await engine.call("open", file, projects);
      return { activity: "done" };
    });
    if (!isRead) return false;
    const { events } = this.now.runs[0];
    const [header] = events;
    const project = projects.find(({ name }) => header.type === "header" && name === header.configuration.domain);
    this.#finish({ project, jump: [finalRepair(events)?.id ?? 1] });
    return true;
  }

  clear(): void {
    this.#cancelNext();
    this.#finish({});
    this.now = { activity: "idle", runs: [] };
    this.#update({});
  }

  goTo(...jump: number[]): void {
    this.#update({ jump });
  }

  tell(error: string | undefined): void {
    this.#update({ error });
  }

  async #advance(milliseconds: number): Promise<void> {
    await this.#engine?.call("advance", milliseconds).then(({ isOver, model, untested, advice }) => {
      this.#update({ learned: model });
      if (!isOver) return;
      const repair = finalRepair(this.now.runs[0].events);
      this.#finish({
        activity: "done",
        untested,
        advice,
        ...(this.now.activity === "running" && this.isFollowed && repair && { jump: [repair.id] }),
      });
    }, this.#fail);
  }

  readonly #fail = (error: unknown): void => this.#finish({ activity: "stopped", error: messageOf(error) });

  /** The runs on the screen make way for a new one only when `work` has succeeded. Until then they are only paused. */
  async #prepare(
    preparing: string,
    name: string,
    work: (engine: Engine) => Promise<Omit<ShownRuns, "runs">>,
  ): Promise<boolean> {
    this.pause();
    this.#cancelNext();
    const early: RunData[] = [];
    const engine: Engine = new Engine(this.script, (part) =>
      engine === this.#engine ? this.#take(part) : early.push(part),
    );
    this.#next = engine;
    this.#update({ preparing, error: undefined });
    try {
      const shown = await work(engine);
      this.#next = undefined;
      this.#show(engine, { jump: [END], ...shown, runs: [withParts(emptyRun(name), early)] });
      return true;
    } catch (error) {
      this.#cancelNext();
      this.tell(messageOf(error));
      return false;
    }
  }

  #cancelNext(): void {
    this.#next?.close();
    this.#next = undefined;
    this.#update({ preparing: undefined });
  }

  /** Ends the present worker, and shows the runs of which `engine` makes the last. */
  #show(engine: Engine, shown: ShownRuns): void {
    this.#finish({});
    this.#engine = engine;
    this.now = shown;
    this.#update({});
  }

  readonly #take = (part: RunData): void => {
    if (this.#parts.push(part) === 1) setTimeout(() => this.#update({}), FRAME);
  };

  #finish(change: Partial<ShownRuns>): void {
    this.#turn++;
    this.#engine?.close();
    this.#engine = undefined;
    this.#update(change);
  }

  #update(change: Partial<ShownRuns>): void {
    const { runs } = this.now;
    const parts = this.#parts.splice(0);
    const grown = parts.length > 0 ? runs.with(-1, withParts(runs[runs.length - 1], parts)) : runs;
    this.now = { ...this.now, runs: grown, ...change };
    this.onChange(this.now);
  }
}
