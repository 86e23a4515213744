import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type { RunChoices } from "../messages.js";
import type { Project } from "../project.js";
import type { Conductor } from "./conductor.js";

/** The milliseconds between two actions. */
export const SPEEDS: Readonly<Record<string, number>> = { slow: 700, brisk: 100, full: 0 };

interface ChoiceProps {
  readonly label: string;
  readonly value: string;
  readonly options: readonly string[];
  /** What to call the option "", if there is one. */
  readonly blank?: string;
  readonly onChange: (value: string) => void;
}

export function LabelledSelect({ label, value, options, blank, onChange }: ChoiceProps): JSX.Element {
  return (
    <label>
      <span>{label}</span>
      <select aria-label={label} value={value} onChange={({ currentTarget }) => onChange(currentTarget.value)}>
        {blank && <option value="">{blank}</option>}
        {options.map((each) => (
          <option key={each}>{each}</option>
        ))}
      </select>
    </label>
  );
}

export function SeedBox({ value, onChange }: { value?: number; onChange: (seed?: number) => void }): JSX.Element {
  return (
    <label>
      <span>Seed</span>
      <input
        type="number"
        min={0}
        value={value ?? ""}
        placeholder="same"
        onChange={({ currentTarget: { value: text } }) =>
          onChange(text ? Math.abs(Math.trunc(Number(text))) : undefined)
        }
      />
    </label>
  );
}

/** Whether the run shown was made from other texts or choices than these. */
export function isOutdated({ now }: Conductor, project: Project, choices: RunChoices): boolean {
  return (
    now.choices !== undefined && (now.project !== project || JSON.stringify(now.choices) !== JSON.stringify(choices))
  );
}

interface TransportProps {
  readonly conductor: Conductor;
  readonly project: Project;
  readonly choices: RunChoices;
  /** Off while a dialog or a form is open, since a new run would throw that away. */
  readonly hasShortcut: boolean;
  readonly onGo: () => void;
}

/** Run, pause, step and stop. After an edit, running starts afresh. */
export function Transport({ conductor, project, choices, hasShortcut, onGo }: TransportProps): JSX.Element {
  const { activity, preparing } = conductor.now;
  const isRunning = activity === "running";
  const goesOn = isRunning || (activity === "paused" && !isOutdated(conductor, project, choices));
  const go = async (how: "play" | "step"): Promise<void> => {
    if (!goesOn && !(await conductor.begin(project, choices))) return;
    void conductor[how]();
    onGo();
  };
  const toggle = (): void => (isRunning ? conductor.pause() : void go("play"));
  useLayoutEffect(() => {
    const listen = ({ key, ctrlKey, metaKey }: KeyboardEvent): void => {
      if (hasShortcut && key === "Enter" && (ctrlKey || metaKey)) toggle();
    };
    addEventListener("keydown", listen);
    return () => removeEventListener("keydown", listen);
  });
  const isAtWork = preparing !== undefined || !["idle", "stopped", "done"].includes(activity);
  return (
    <div class="transport">
      <button type="button" class="primary" title="Ctrl-Enter" onClick={toggle}>
        {isRunning ? "Pause" : goesOn ? "Resume" : "Run"}
      </button>
      <button type="button" title="Take one action" onClick={() => go("step")}>
        Step
      </button>
      <button type="button" aria-disabled={!isAtWork} onClick={() => isAtWork && conductor.stop()}>
        Stop
      </button>
    </div>
  );
}
