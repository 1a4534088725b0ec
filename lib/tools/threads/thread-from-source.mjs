// A thread does not inherit its parent's TypeScript loader. The built package runs thread.js and has no use for this.
import { register } from "tsx/esm/api";

register();

export default (await import("./thread.ts")).default;
