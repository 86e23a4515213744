import type { DomainModule } from "midca-ts";
import { picture } from "../blocksworld/picture.js";

export default { picture } satisfies DomainModule;
