import { tool } from "ai";
import { expect, onTestFinished, test, vi } from "vitest";
import { z } from "zod";
import { call, latch, lines, REFUSED, startCrew } from "./crew.ts";

const routed = (routing: string, more = "", delegates = "ann, doer, bob") =>
  `flow: coordinator\nrouting: ${routing}\ndelegates: [${delegates}]\n${more}`;
const desk = (routing: string, more = "") => ({ desk: routed(routing, more), ann: "", bob: "", doer: "takes: tasks" });
const authors = ({ messages }) => messages.map(({ author }) => author);
const handTo = (worker: string) => call("handOff", { worker, message: "Please look" });

test("by judgment the coordinator answers itself or hands off, and the answer lands under the delegate's name", async () => {
  const { chat, sentTo } = await startCrew(desk("judgment"), {
    desk: ({ asked }) => asked === "Hard" && handTo("bob"),
  });
  await chat.say("Hard");
  expect(lines(await chat.say("Easy"))).toEqual(["user: Hard", "bob: bob replies", "user: Easy", "desk: desk replies"]);
  expect(sentTo("bob")[0].asked).toBe("<chat>\nuser: Hard\n</chat>\n\nPlease look");
  expect(sentTo("desk")[1].raw).toContain("[bob answered]");
});

test("a hand-off to a delegate that takes no posts is refused with those that do", async () => {
  const { chat, sentTo } = await startCrew(desk("judgment"), { desk: ({ asked }) => asked && handTo("doer") });
  await chat.say("Hard");
  expect(sentTo("desk")[1].results?.[0].error).toMatch(/^unknown_delegate: .*Available: ann, bob\./);
});

test("the routing record is in the user's transcript and in no model's prompt", async () => {
  const { engine, chat } = await startCrew(desk("best-fit"), {
    router: ({ index }) => ({ text: index === 0 ? "bob" : "none" }),
  });
  await chat.say("One");
  await chat.say("Two");
  const entries = await engine.node.runtime.transcript(chat.caller);
  const records = entries.flatMap((entry) => (entry.type === "note" && entry.tone === "routing" ? entry.text : []));
  expect(records).toEqual(["Sent to bob, the best fit.", "No delegate was a clear fit, so desk answers."]);
  for (const record of records) expect(engine.model.requests.map(({ raw }) => raw).join()).not.toContain(record);
});

test("best fit spends one model call on choosing, by a delegate's note or else its description", async () => {
  const { engine, chat, sentTo } = await startCrew(
    { ...desk("best-fit"), cat: "" },
    { router: () => ({ text: "I pick Cat." }) },
  );
  await chat.act("addDelegate", { worker: "cat", note: "Refunds" });
  expect(authors(await chat.say("My money"))).toEqual(["user", "cat"]);
  expect(sentTo("router")[0].system).toContain("- ann: The ann\n- bob: The bob\n- cat: Refunds");
  expect(engine.model.requests).toHaveLength(2);
});

test.each([
  ["no fit goes to the fallback", { text: "none" }, "fallback: bob", "bob"],
  ["a choice that fails goes to the fallback", REFUSED, "fallback: bob", "bob"],
  ["with no fallback the coordinator answers", { text: "ann or bob" }, "", "desk"],
  ["a fallback that takes no posts is skipped", { text: "none" }, "fallback: doer", "desk"],
])("under best fit, %s", async (_title, choice, fallback, author) => {
  const { chat } = await startCrew(desk("best-fit", fallback), { router: () => choice });
  expect(authors(await chat.say("Hello"))).toEqual(["user", author]);
});

test("round-robin takes turns, and each delegate keeps one session that sees the chat's last lines", async () => {
  const { chat, sentTo } = await startCrew(desk("round-robin"));
  for (const message of ["One", "Two"]) await chat.say(message);
  expect(authors(await chat.say("Three"))).toEqual(["user", "ann", "user", "bob", "user", "ann"]);
  expect(sentTo("ann")[1].messages.map(({ role }) => role)).toEqual(["user", "assistant", "user"]);
  expect(sentTo("ann")[1].asked).toMatch(/user: Two\n\nbob: bob replies\n<\/chat>\n\nThree$/);
});

test("everyone reaches each delegate that takes posts, and the chat names one that could not answer", async () => {
  const { chat, sentTo } = await startCrew(desk("everyone"), { bob: () => REFUSED });
  expect(lines(await chat.say("Hello")).sort()).toEqual([
    "ann: ann replies",
    expect.stringMatching(/^musterboard: bob could not answer: .*No such luck/),
    "user: Hello",
  ]);
  expect([...sentTo("desk"), ...sentTo("doer")]).toEqual([]);
});

test("when nobody takes a post, the chat says so", async () => {
  const { chat } = await startCrew({ desk: routed("everyone", "", "doer"), doer: "takes: tasks" });
  expect(lines(await chat.say("Hello"))[1]).toMatch(/^musterboard: Nobody took this/);
});

test("a coordinator with a fixed routing takes no tasks unless its file says so, and then works them itself", async () => {
  const { chat } = await startCrew({
    boss: "delegates: [desk, both]",
    ...desk("everyone"),
    both: routed("everyone", "takes: both"),
  });
  await chat.act("addTask_tasks", { goal: "it" });
  await chat.settled();
  expect(await chat.tasks()).toMatchObject([{ assignee: "both", output: "Did it" }]);
});

test("each round sends the question with the others' answers, never a delegate's own", async () => {
  const { chat, sentTo } = await startCrew(desk("everyone", "rounds: 2"));
  expect(authors(await chat.say("Why?")).sort()).toEqual(["ann", "ann", "ann", "bob", "bob", "bob", "user"]);
  expect(sentTo("ann")[2].asked).toContain('<question>\nWhy?\n</question>\n<answer from="bob">');
  expect(sentTo("ann")[2].asked).not.toContain('<answer from="ann">');
});

test.each(["round-robin", "best-fit", "judgment"])(
  "a round by %s passes an answer to someone else",
  async (routing) => {
    const { chat } = await startCrew(desk(routing, "rounds: 1"), {
      router: ({ system }) => ({ text: system.includes("- ann:") ? "ann" : "bob" }),
      desk: ({ system }) => handTo(/## Handing off\n.*\n- ann:/.test(system) ? "ann" : "bob"),
    });
    expect(authors(await chat.say("Why?"))).toEqual(["user", "ann", "bob"]);
  },
);

test("with nobody but its author to go to, an answer starts no round", async () => {
  const { chat, sentTo } = await startCrew(
    { desk: routed("judgment", "rounds: 3", "ann"), ann: "" },
    { desk: () => handTo("ann") },
  );
  expect(authors(await chat.say("Why?"))).toEqual(["user", "ann"]);
  expect(sentTo("desk")).toHaveLength(1);
});

test("a round closes after five minutes without the delegate that has not answered", async () => {
  vi.useFakeTimers({ toFake: ["Date", "setTimeout", "clearTimeout"], shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
  const gated = tool({ inputSchema: z.object({}), needsApproval: true, execute: () => "Done" });
  const { chat, sentTo } = await startCrew(
    { desk: routed("everyone", "rounds: 1", "ann, bob, slow"), ann: "", bob: "", slow: "tools: [gated]" },
    { slow: ({ messages }) => messages.length === 1 && call("gated") },
    { config: { tools: { gated } } },
  );
  await chat.say("Why?");
  await vi.advanceTimersByTimeAsync(4 * 60_000);
  expect(authors(await chat.settled())).toHaveLength(3);
  await vi.advanceTimersByTimeAsync(60_000);
  const [{ key, sessionId }] = (await chat.settled()).needs;
  expect([sentTo("ann").length, sessionId]).toEqual([2, `${chat.id}.3`]);
  await chat.act("decideApproval", { key, decision: "once" });
  expect(authors(await chat.settled())).toContain("slow");
});

test("an answer from under a second coordinator lands in the chat and counts for the first one's round", async () => {
  const { chat, sentTo } = await startCrew({
    desk: routed("everyone", "rounds: 1", "ann, inner"),
    inner: routed("round-robin", "", "bob"),
    ann: "",
    bob: "",
  });
  expect(authors(await chat.say("Why?")).sort()).toEqual(["ann", "ann", "bob", "bob", "user"]);
  expect(sentTo("ann")[1].asked).toContain('<answer from="inner">\nbob replies');
});

test("coordinators that post to each other stop five deep, and the chat says so", async () => {
  const { chat } = await startCrew({ ping: routed("everyone", "", "pong"), pong: routed("everyone", "", "ping") });
  expect(lines(await chat.say("Hello"))[1]).toMatch(/Nobody took this/);
  expect((await chat.events()).filter(({ type }) => type === "session-opened")).toHaveLength(5);
});

test("a message during a pause is answered by the delegate that it is routed to, and the tasks stay paused", async () => {
  const { chat } = await startCrew(
    desk("round-robin"),
    { doer: () => call("think") },
    { config: { limits: { budget: { calls: 1 } } } },
  );
  await chat.act("addTask_tasks", { goal: "One", assignee: "doer" });
  expect((await chat.settled()).status).toBe("waiting");
  const seen = await chat.say("Still there?");
  expect([seen.status, ...authors(seen).slice(-2)]).toEqual(["waiting", "user", "ann"]);
});

test("a message that arrives during a fixed routing's own turn is routed, not answered by that turn", async () => {
  const thinking = latch();
  const { chat, sentTo } = await startCrew(desk("round-robin"), {
    desk: ({ notice }) => notice && thinking.opened.then(() => call("listTasks")),
  });
  await chat.act("addTask_tasks", { goal: "One", assignee: "doer" });
  await expect.poll(() => sentTo("desk")).toHaveLength(1);
  await chat.act("run", { message: "Who is there?" });
  thinking.open();
  expect(lines(await chat.settled()).at(-1)).toBe("ann: ann replies");
  expect(sentTo("ann")[0].asked).toContain("Who is there?");
  expect(sentTo("desk").at(-1)?.raw).not.toContain("Who is there?");
});
