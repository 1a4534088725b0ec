import { parseArgs } from "node:util";
import { toWire } from "../../lib/journal/wire.ts";
import { simulate } from "./simulate.ts";

const text = { type: "string" } as const;
const { values } = parseArgs({ options: { seed: text, from: text, count: text } });
const from = Number(values.seed ?? values.from ?? 1);
const count = values.seed ? 1 : Number(values.count ?? 10_000);
if (!Number.isInteger(from) || !Number.isInteger(count) || count < 1) {
  throw new Error("--seed, --from and --count take whole numbers.");
}

const totals = { passed: 0, failed: 0, events: 0, crashes: 0 };
for (let seed = from; seed < from + count; seed++) {
  const { events, crashes, fault } = await simulate(seed);
  if (values.seed) for (const event of events) console.log(JSON.stringify(toWire(event)));
  if (fault) console.error(`Seed ${seed}:`, values.seed ? fault : String(fault).split("\n", 1)[0]);
  totals[fault ? "failed" : "passed"]++;
  totals.events += events.length;
  totals.crashes += crashes;
  if ((seed - from + 1) % 250 === 0 || seed === from + count - 1) console.log(JSON.stringify({ seed, ...totals }));
}
if (totals.failed > 0) console.error("To see one seed's journal: npm run simulate -- --seed N");
process.exitCode = totals.failed > 0 ? 1 : 0;
