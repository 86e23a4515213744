#!/usr/bin/env node
import { CommanderError } from "commander";
import { MidcaError } from "../support/errors.js";
import { program } from "./program.js";

// A reader that stops early, as `head` does, is no reason to lose the files that a run is still to save.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});

try {
  await program().parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2;
  else if (error instanceof MidcaError) {
    console.error(error.message);
    process.exitCode = error.exitStatus;
  } else throw error;
}
