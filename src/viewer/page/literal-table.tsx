import { Fragment, type JSX } from "preact";
import { useMemo } from "preact/hooks";
import { rounded } from "../../support/odds.js";
import { plural } from "../../support/prose.js";
import { Folded } from "./folded.js";
import { EditEvidence } from "./learned.js";
import { tellRecord, usesOf } from "./literal-record.js";
import { editsFor, type LiteralLife, livesOf } from "./literals.js";
import { type At, Card, unbroken } from "./parts.js";
import type { OperatorVersion } from "./versions.js";

const MOST_NUMBERED = 8;
const MOST_TURNS = 2;

interface OperatorProps {
  readonly at: At;
  readonly name: string;
  readonly versions: readonly OperatorVersion[];
}

function tellChance({ chances }: LiteralLife): string {
  const chance = chances.at(-1) ?? 0;
  return chance > 0 && chance < 1 ? `chance ${rounded(chance)} in the last version` : "";
}

/** The versions at which a literal came or went, each with the steps that called for that. */
function Turnings({ at, versions, life }: Omit<OperatorProps, "name"> & { life: LiteralLife }): JSX.Element {
  const turns = [...life.held.keys()].filter((i) => i > 0 && life.held[i] !== life.held[i - 1]);
  return (
    <Folded items={turns} most={MOST_TURNS}>
      {(i) => (
        <div key={i}>
          <button type="button" class="more" onClick={() => at.go(versions[i].event.id)}>
            {life.held[i] ? "added" : "removed"} in version {i + 1}
          </button>
          {editsFor(life, versions[i], i).map((edit) => (
            <EditEvidence key={edit.text} at={at} edit={edit} />
          ))}
        </div>
      )}
    </Folded>
  );
}

/** Every literal that an operator has ever had: the versions that have it, and the evidence. */
export function LiteralTable({ at, name, versions }: OperatorProps): JSX.Element {
  const { run } = at;
  const { uses, rows } = useMemo(() => {
    const uses = usesOf(run, name, versions);
    return { uses, rows: livesOf(versions).map((life) => ({ life, record: tellRecord(life, uses, run) })) };
  }, [versions, run.events.length]);
  const refused = uses.filter(({ ok }) => ok === false).length;
  const title = (
    <>
      <code>({[name, ...(versions.at(-1)?.operator?.parameters ?? []).map((each) => each.name)].join(" ")})</code>
      <small>
        {plural(uses.length, "step")} in this run{refused > 0 && `, ${refused} refused`}
      </small>
    </>
  );
  return (
    <Card title={title} wide>
      <div class="literals">
        {rows.map(({ life, record }, row) => (
          <Fragment key={`${life.part} ${life.text}`}>
            {life.part !== rows[row - 1]?.life.part && (
              <div class="heads">
                <small>{life.part}</small>
                <small class="life">
                  {versions.length > MOST_NUMBERED
                    ? `1 to ${versions.length}`
                    : versions.map(({ event }, i) => <span key={event.id}>{i + 1}</span>)}
                </small>
                <small>evidence</small>
              </div>
            )}
            <div class="literal">
              <code class={!life.held.at(-1) ? "gone" : life.held[0] ? "" : "achieved"}>{unbroken(life.text)}</code>
              <span
                class="life"
                role="img"
                aria-label={`in ${life.held.filter(Boolean).length} of ${plural(versions.length, "version")}`}
              >
                {versions.map(({ event }, i) => (
                  <span
                    key={event.id}
                    class={!life.held[i] ? "absent" : life.held[0] ? "grey" : "green"}
                    style={{ opacity: life.chances[i] || 1 }}
                  />
                ))}
              </span>
              <div>
                <small>{[tellChance(life), record].filter(Boolean).join("; ")}</small>
                <Turnings at={at} versions={versions} life={life} />
              </div>
            </div>
          </Fragment>
        ))}
      </div>
    </Card>
  );
}
