import { installFastDownward } from "../../node/fast-downward/install.js";
import { installFolder, locateFastDownward } from "../../node/fast-downward/locate.js";

export function setup(): void {
  const found = locateFastDownward();
  if (found) console.log(`Fast Downward is installed: ${found.at(-1)}`);
  else {
    console.error("Installing Fast Downward from PyPI...");
    installFastDownward();
    console.log(`Fast Downward is installed in ${installFolder()}`);
  }
}
