import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, rmSync, statfsSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Rig } from "./rig.ts";
import type { Scenario } from "./scenario.ts";

const FULL_MS = 8000;
/** The calls that were in flight are lost, and a few more while small commits still fit. */
const MAX_CALLS_WHILE_FULL = 60;

const isMounted = ({ dataDir, folder }: Rig): boolean => statSync(dataDir).dev !== statSync(folder).dev;

/** Fills the scenario's own small disk, or where there is none lets the server's files grow no more. */
function takeRoom(rig: Rig): () => void {
  if (isMounted(rig)) {
    const ballast = join(rig.dataDir, "ballast");
    const { blocks, bsize } = statfsSync(rig.dataDir);
    assert.throws(() => writeFileSync(ballast, Buffer.alloc(blocks * bsize)), { code: "ENOSPC" });
    return () => rmSync(ballast);
  }
  const limit = (size: number | string) => execFileSync("prlimit", [`--pid=${rig.nodes[0].pid}`, `--fsize=${size}:`]);
  limit(statSync(join(rig.dataDir, "muster.db")).size);
  return () => limit("unlimited");
}

export const fullDisk: Scenario = {
  nodes: 1,
  people: 6,
  faults: 3,
  prepare({ dataDir, cleanUps }) {
    mkdirSync(dataDir, { recursive: true });
    const { status } = spawnSync("mount", ["-t", "tmpfs", "-o", "size=64m", "tmpfs", dataDir]);
    if (status === 0) cleanUps.push(() => execFileSync("umount", [dataDir]));
  },
  async inject(rig, faults, { client, visits }) {
    let mostCallsWhileFull = 0;
    let slowestRecoveryMs = 0;
    for (let round = 0; round < faults; round++) {
      await rig.sleep(1000 + rig.dice.below(1000));
      const makeRoom = takeRoom(rig);
      // The write-ahead log goes on for a while in the room that it already has, and an upload uses that up.
      const upload = { method: "PUT", body: Buffer.alloc(20 * 2 ** 20) };
      const { api } = rig.nodes[0];
      const refusal = await api.fetch(`/api/sessions/${visits[0].id}/files/large.bin`, upload);
      assert.match(await refusal.text(), isMounted(rig) ? /store_full: .*disk is full/ : /store_/);
      assert.equal((await api.snapshot(visits[0].id)).files.length, 1, "A refused file is listed");
      client.refusals.clear();
      const quietSince = (): number => Date.now() - Number(rig.asks.at(-1)?.at);
      await rig.until(() => client.refusals.size > 0 || quietSince() > 1000);

      const before = rig.asks.length;
      await rig.sleep(FULL_MS);
      mostCallsWhileFull = Math.max(mostCallsWhileFull, rig.asks.length - before);
      assert(mostCallsWhileFull <= MAX_CALLS_WHILE_FULL, `${mostCallsWhileFull} model calls went out on a full disk`);
      for (const told of client.refusals) assert.match(told, isMounted(rig) ? /^507 store_full/ : /store_/);

      makeRoom();
      const freed = Date.now();
      await rig.until(() => Number(rig.asks.at(-1)?.at) > freed);
      slowestRecoveryMs = Math.max(slowestRecoveryMs, Date.now() - freed);
    }
    return { disk: isMounted(rig) ? "tmpfs" : "file size limit", mostCallsWhileFull, slowestRecoveryMs };
  },
};
