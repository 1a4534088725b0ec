import { parseArgs } from "node:util";
import { postgresInstalled } from "../support/postgres-server.ts";
import { runScenario, type Scenario } from "./scenario.ts";
import { scenarios } from "./scenarios.ts";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    seed: { type: "string", default: "1" },
    minutes: { type: "string", default: "30" },
    faults: { type: "string" },
  },
});
const known: Record<string, Scenario> = scenarios;
const names = positionals.length > 0 ? positionals : Object.keys(known);
if (
  !names.every((name) => Object.hasOwn(known, name)) ||
  !/^\d+$/.test(values.seed + values.minutes + (values.faults ?? ""))
) {
  console.error(`Usage: npm run chaos -- [--seed N] [--faults N] [--minutes N] [${Object.keys(known).join(" | ")}]…`);
  process.exit(2);
}
if (!postgresInstalled && names.some((name) => known[name].nodes > 1)) {
  console.error("The scenarios with several nodes need PostgreSQL's programs. Install them, or name other scenarios.");
  process.exit(2);
}

// A scenario that is interrupted still ends its servers and unmounts its disk.
const stop = new AbortController();
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => stop.abort("Interrupted"));

for (const name of names) {
  if (stop.signal.aborted) break;
  const faults = values.faults === undefined ? undefined : Number(values.faults);
  try {
    console.log(
      `${name} passed`,
      await runScenario(known[name], {
        seed: Number(values.seed),
        minutes: Number(values.minutes),
        faults,
        stop: stop.signal,
      }),
    );
  } catch (error) {
    console.error(`${name} FAILED with seed ${values.seed}:`, error);
    process.exitCode = 1;
  }
}
