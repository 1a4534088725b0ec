import { expect, test } from "vitest";
import { simulate } from "./simulate.ts";

test("random plans, failures, steering and crashes keep every invariant", async () => {
  const seen = new Set<string>();
  for (let seed = 1; seed <= 40; seed++) {
    const { events, crashes, fault } = await simulate(seed);
    expect(fault, `npm run simulate -- --seed ${seed}`).toBeUndefined();
    for (const event of events) seen.add(event.type === "task-change" ? event.kind : event.type);
    if (crashes > 0) seen.add("crash");
  }
  // A simulation that stopped reaching these would pass while proving nothing.
  const reached = ["crash", "parked", "retried", "requeued", "answered", "blocked", "cancelled", "drain-ended"];
  expect([...seen]).toEqual(
    expect.arrayContaining([...reached, "post-answered", "review-decided", "run-resumed", "call-set-aside"]),
  );
});

test("a seed stores the same journal every time", async () => {
  const [first, second] = [await simulate(7), await simulate(7)];
  expect(first.events.length).toBeGreaterThan(100);
  expect(second).toEqual(first);
});
