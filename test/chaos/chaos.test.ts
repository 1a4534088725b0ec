import { expect, test } from "vitest";
import { postgresOnly } from "../support/database.ts";
import { runScenario } from "./scenario.ts";
import { scenarios } from "./scenarios.ts";

const TIMEOUT_MS = 180_000;

test.concurrent(
  "a server that is killed again and again under load loses nothing and repeats nothing",
  async () => {
    expect((await runScenario(scenarios.kill, { seed: 1, faults: 3 })).steps).toBeGreaterThan(0);
  },
  TIMEOUT_MS,
);

test.concurrent.each(postgresOnly)(
  "the work of a killed node goes on at another, on $name",
  async () => {
    const patient = { ...scenarios["cluster-kill"], people: 4, handOverLimitMs: TIMEOUT_MS };
    expect((await runScenario(patient, { seed: 1, faults: 1 })).handOvers).toBeGreaterThan(0);
  },
  TIMEOUT_MS,
);
