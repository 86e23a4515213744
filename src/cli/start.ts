import { CommanderError } from "commander";
import { atExit } from "../node/at-exit.js";
import { codeOf, fileError, isDiskFault } from "../node/file-errors.js";
import { MidcaError } from "../support/errors.js";
import { EXIT_STATUS } from "../support/exit-status.js";
import { program } from "./program.js";

function report(error: unknown): void {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? EXIT_STATUS.done : EXIT_STATUS.badInput;
    return;
  }
  const { syscall, path } = Object(error) as NodeJS.ErrnoException;
  const known = syscall && path ? fileError(path, isDiskFault(error) ? "write" : "use", error) : error;
  console.error(known instanceof MidcaError ? known.message : known);
  process.exitCode = known instanceof MidcaError ? known.exitStatus : EXIT_STATUS.bug;
}

// Output that is lost is no reason to lose the files that a run is still to save. A reader may stop early, as `head` does.
let lostOutput: MidcaError | undefined;
process.stdout.on("error", (error) => {
  if (codeOf(error) !== "EPIPE") lostOutput ??= fileError("standard output", "write", error);
});
process.stderr.on("error", () => {});
process.on("exit", () => lostOutput && report(lostOutput));
process.on("uncaughtException", (error) => {
  report(error);
  process.exit();
});
// Process 1, as in a container, gets only the signals that it listens for.
if (process.pid === 1) atExit(() => {});

await program().parseAsync().catch(report);
