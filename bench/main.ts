import { cpus, loadavg, totalmem } from "node:os";
import { browser } from "./browser.ts";
import { features, nodes } from "./features.ts";
import { agents, layered, throughput } from "./peers.ts";
import { history, load, overhead, scale } from "./server.ts";
import { tools } from "./tools.ts";

const sections: Record<string, () => Promise<void>> = {
  throughput,
  agents,
  layered,
  overhead,
  browser,
  load,
  history,
  scale,
  features,
  tools,
  nodes,
};

const asked = process.argv.slice(2);
const unknown = asked.find((name) => !Object.hasOwn(sections, name));
if (unknown) {
  console.error(`There is no section "${unknown}". The sections are: ${Object.keys(sections).join(", ")}.`);
  process.exit(2);
}

const machine = `${cpus().length} × ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GB`;
console.log(`Node ${process.version} on ${machine}, load ${loadavg()[0]?.toFixed(1)}`);
for (const [name, section] of Object.entries(sections)) {
  if (asked.length > 0 && !asked.includes(name)) continue;
  console.log(`\n${name}`);
  await section();
}
