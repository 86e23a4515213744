import { useEffect, useMemo, useState } from "preact/hooks";
import { messageOf } from "../../support/errors.js";
import type { Inspection } from "../messages.js";
import type { Project } from "../project.js";
import { Engine } from "./engine.js";

/** The milliseconds without typing after which the files are checked. */
const CHECK_DELAY = 250;

export interface Inspected extends Inspection {
  /** The texts that this is about, which may have been edited since. */
  readonly project?: Project;
}

/** Checks a project whenever it changes. It has a worker to itself, and so goes on during a long search. */
export function useInspection(script: string, project: Project): Inspected {
  const engine = useMemo(() => new Engine(script), [script]);
  const [last, setLast] = useState<Inspected>({ remarks: [] });
  const isOfThis = last.project?.name === project.name;
  useEffect(() => {
    const check = async (): Promise<void> => {
      const found = await engine
        .call("inspect", project)
        .catch((error: unknown): Inspection => ({ remarks: [{ severity: "error", message: messageOf(error) }] }));
      // A passing mistake should not empty the menus.
      setLast((old) => ({ ...(old.project?.name === project.name && old), ...found, project }));
    };
    const timer = setTimeout(check, isOfThis ? CHECK_DELAY : 0);
    return () => clearTimeout(timer);
  }, [project]);
  return isOfThis ? last : { remarks: [] };
}
