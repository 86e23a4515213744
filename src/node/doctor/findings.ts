/** A fault misleads an agent or ends its run. Advice is about a world that works, but could tell more. */
interface WorldFinding {
  readonly severity: "fault" | "advice";
  readonly what: string;
  readonly mend: string;
}

/** What is wrong with a world. The first example of each topic stands for all. */
export class WorldFindings {
  readonly #byTopic = new Map<string, WorldFinding>();

  fault(topic: string, what: string, mend: string): void {
    this.#note(topic, { severity: "fault", what, mend });
  }

  advise(topic: string, what: string, mend: string): void {
    this.#note(topic, { severity: "advice", what, mend });
  }

  has(topic: string): boolean {
    return this.#byTopic.has(topic);
  }

  of(severity: WorldFinding["severity"]): WorldFinding[] {
    return [...this.#byTopic.values()].filter((finding) => finding.severity === severity);
  }

  #note(topic: string, finding: WorldFinding): void {
    if (!this.has(topic)) this.#byTopic.set(topic, finding);
  }
}
