import { firstWords } from "../board/board.ts";
import type { Reply, Report, Scene, Teammate } from "./scene.ts";
import { itemsOf, subjectOf } from "./words.ts";

export type Draft = { id: string; title: string; goal: string; assignee?: string; deps?: string[]; input?: object };

export const NOT_READ = "\n\nNot read: ";

export function filings(drafts: Draft[]): NonNullable<Reply["calls"]> {
  return drafts.map((draft) => ({ name: "addTask", input: { ...draft, title: firstWords(draft.title, 60) } }));
}

export function linksIn(text: string): string[] {
  return [...new Set(text.match(/https?:\/\/[^\s<>")]*[^\s<>").,;]/g))];
}

function named(team: Teammate[], role: RegExp): string | undefined {
  return team.find(({ name }) => role.test(name))?.name;
}

function partsOf(request: string, angles: string[]): { title: string; goal: string }[] {
  const items = itemsOf(request);
  if (items.length > 0)
    return items.map((item) => ({ title: item, goal: `${item}\n\nThis is one part of: ${request}` }));
  return angles.map((angle) => ({ title: angle, goal: `${angle}: ${subjectOf(request)}` }));
}

/** Parts side by side, then each of the closing roles that the team has, one after another. */
function fanIn(parts: Omit<Draft, "id">[], closers: [string | undefined, string][], request: string): Draft[] {
  const drafts: Draft[] = parts.map((part, index) => ({ ...part, id: `part${index + 1}` }));
  let deps = drafts.map(({ id }) => id);
  for (const [assignee, title] of closers) {
    if (!assignee) continue;
    const id = title.split(" ", 1)[0]?.toLowerCase() ?? title;
    drafts.push({ id, title, assignee, deps, goal: `${title}: ${request}` });
    deps = [id];
  }
  return drafts;
}

const ANGLES = ["Background", "The case for", "Risks and costs"];

export function skillPlan(scene: Scene, team: Teammate[]): Draft[] {
  const { request } = scene;
  const sources = [...scene.files, ...linksIn(request)];
  const [analyst, scout] = [named(team, /^analyst$/), named(team, /^scout$/)];
  if (sources.length > 0 && analyst) return reportPlan(sources, analyst, named(team, /writer/), request);
  if (scout) return [{ id: "scout", title: "Find the candidates", assignee: scout, goal: request }];
  if (team.length === 0) {
    const items = itemsOf(request);
    return (items.length > 0 ? items : [request]).map((item, index) => ({
      id: `item${index + 1}`,
      title: item,
      goal: `Rank: ${item}`,
    }));
  }
  const writer = named(team, /writer/) ?? team.at(-1)?.name;
  const assignee = named(team, /research/) ?? team[0]?.name;
  return fanIn(
    partsOf(request, ANGLES).map((part) => ({ ...part, assignee })),
    [[writer, "Write up the findings"]],
    request,
  );
}

function reportPlan(sources: string[], analyst: string, writer: string | undefined, request: string): Draft[] {
  const drafts = sources.slice(0, 49).flatMap((source, index): Draft[] => {
    const open = /^https?:/.test(source)
      ? { assignee: "fetch", input: { url: source } }
      : { assignee: "readFile", input: { path: source } };
    const id = `open${index + 1}`;
    return [
      { id, title: `Open ${source}`, goal: `Open ${source}`, ...open },
      {
        id: `read${index + 1}`,
        title: `Read ${source}`,
        goal: `Read ${source}\n\nFor: ${request}`,
        assignee: analyst,
        deps: [id],
      },
    ];
  });
  const deps = drafts.filter((draft) => draft.deps).map(({ id }) => id);
  return [...drafts, reportOn(deps, writer, request)];
}

function reportOn(deps: string[], writer: string | undefined, request: string): Draft {
  return { id: "report", title: "Write the report", goal: `Write the report: ${request}`, assignee: writer, deps };
}

/** When an unreadable document has stranded the report, replaces it with one on the documents that were read. */
export function reportWithout(scene: Scene, tasks: Report["tasks"]): Reply["calls"] {
  const stranded = tasks.filter(({ status }) => status === "pending");
  const read = tasks.filter(({ id, status }) => status === "completed" && /^read\d/.test(id)).map(({ id }) => id);
  if (read.length === 0 || !stranded.some(({ id }) => /^report(?!-rest)/.test(id))) return undefined;
  const unread = tasks.filter(({ status }) => status === "errored").map(({ goal }) => firstWords(goal.slice(5), 200));
  const request = `${scene.request}${NOT_READ}${unread.join(", ")}`;
  return [
    ...stranded.map(({ id }) => ({
      name: "cancelTask",
      input: { taskId: id, reason: "A document could not be read" },
    })),
    ...filings([{ ...reportOn(read, named(scene.listed("\nAgents:"), /writer/), request), id: "report-rest" }]),
  ];
}

/** What a scout files in the middle of a drain. */
export function fanOutPlan({ request }: Scene, team: Teammate[]): Draft[] {
  const assignee = named(team, /analyst/);
  const parts = partsOf(request, ["The usual choice", "The cheapest option", "The newcomer"]);
  return fanIn(
    parts.map((part) => ({ ...part, assignee })),
    [[named(team, /judge/), "Weigh the candidates"]],
    request,
  );
}

/** A manager hands the whole to its lead. Anyone else cuts it up among those who do the work. */
function handOut({ request, isTask }: Scene, team: Teammate[]): Draft[] {
  const lead = named(team, /lead$/);
  if (lead && !isTask) return [{ id: "job", title: subjectOf(request), goal: request, assignee: lead }];
  const [writer, checker] = [named(team, /writer$/), named(team, /(review|check)er$/)];
  const doers = team.filter(({ name }) => ![lead, writer, checker].includes(name));
  const hands = doers.length > 0 ? doers : team;
  const parts = partsOf(request, named(team, /coder$/) ? ["Data model", "Behaviour", "Tests"] : ANGLES);
  const staffed = parts.map((part, index) => ({ ...part, assignee: hands[index % hands.length]?.name }));
  return fanIn(
    staffed,
    [
      [writer, "Write up the findings"],
      [checker, "Review the work"],
    ],
    request,
  );
}

/** A session keeps one board for all its requests, so a later plan needs ids of its own. */
export function delegatePlan(scene: Scene, team: Teammate[]): Draft[] {
  const own = (id: string): string => (scene.place === 0 ? id : `${id}-${scene.place}`);
  return handOut(scene, team).map((draft) => ({ ...draft, id: own(draft.id), deps: draft.deps?.map(own) }));
}
