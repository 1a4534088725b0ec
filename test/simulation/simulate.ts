import FakeTimers from "@sinonjs/fake-timers";
import type { JournalEvent } from "../../lib/journal/events.ts";
import { Simulation } from "./simulation.ts";

export type Outcome = { events: JournalEvent[]; crashes: number; fault?: unknown };

/** Runs one seed on a virtual clock. The same seed always stores the same journal. */
export async function simulate(seed: number): Promise<Outcome> {
  const clock = FakeTimers.install({
    now: Date.UTC(2027, 0, 1),
    toFake: ["Date", "setTimeout", "clearTimeout", "setInterval", "clearInterval"],
  });
  const simulation = new Simulation(seed, clock);
  const fault = await simulation.run().catch((error: unknown) => error);
  clock.uninstall();
  return { events: simulation.witness.events, crashes: simulation.crashes, fault };
}
