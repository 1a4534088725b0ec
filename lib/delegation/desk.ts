import { matchName } from "../board/assignee.ts";
import { type BoardKind, findTask, type Task } from "../board/board.ts";
import { type Caps, NO_CAPS } from "../board/caps.ts";
import type { Actor } from "../board/change.ts";
import type { Refusal } from "../journal/action-schema.ts";
import { sessionAt } from "../journal/lookup.ts";
import type { Team } from "../journal/records.ts";
import type { BoardState, Session } from "../journal/state.ts";
import type { BoardHost } from "./board-host.ts";
import { delegatesTaking, type Teammate } from "./delegates.ts";
import { openBoard } from "./emit.ts";

const SKILL_CONCURRENCY = 4;
const SESSION_CONCURRENCY = 16;
/** A session board lasts as long as its conversation and starts work at once, so it has only a far ceiling. */
const SESSION_CAPS: Caps = { ...NO_CAPS, total: 10_000 };

/** A board as someone files on it. It is opened by its first task, so a turn that files nothing leaves none. */
export type Place = {
  kind: BoardKind;
  board(): BoardState | undefined;
  open(): BoardState;
  teammates: (Teammate & { tools?: string[] })[];
  tools: string[];
  /** With no roster to check against, any assignee is taken. */
  rosterless: boolean;
  caps: Caps;
};

/** The boards of one session that a caller reaches. A model's tools, an action and a button all act through one. */
export type Desk = { host: BoardHost; session: Session; places: Place[]; by: Actor; holding?: Task };

export type FoundTask = { place: Place; board: BoardState; task: Task };

/** The session's own board, whether or not a delegate takes tasks just now. */
export function sessionPlace(host: BoardHost, session: Session): Place {
  return {
    kind: "session",
    board: () => session.sessionBoard,
    open: () => session.sessionBoard ?? openBoard(host, session, { kind: "session", concurrency: SESSION_CONCURRENCY }),
    teammates: delegatesTaking(host, session, "tasks"),
    tools: [],
    rosterless: false,
    caps: SESSION_CAPS,
  };
}

/** The skill board of the session's open turn. A session whose turns the library's caller runs has only the one. */
export function skillPlace(host: BoardHost, session: Session, team: Team): Place {
  const board = (): BoardState | undefined =>
    session.turn
      ? host.state.boards.get(session.turn.boardId ?? "")
      : session.boards.find(({ kind }) => kind === "skill");
  let current = false;
  const open = (): BoardState => {
    const found = board() ?? openBoard(host, session, { kind: "skill", concurrency: SKILL_CONCURRENCY, team });
    if (!current) changeTeam(host, found, team);
    current = true;
    return found;
  };
  return { kind: "skill", board, open, ...rosterOf(host, team), caps: host.caps };
}

export function changeTeam(host: BoardHost, board: BoardState, team: Team): void {
  if (JSON.stringify(board.team) === JSON.stringify(team)) return;
  host.emit({ type: "team-changed", sessionId: board.sessionId, boardId: board.id, team });
}

/** A desk at one board that already exists. */
export function deskAt(host: BoardHost, board: BoardState, by: Actor, holding?: Task): Desk {
  const session = sessionAt(host.state, board.sessionId);
  if (!board.team) return { host, session, by, holding, places: [sessionPlace(host, session)] };
  const caps = board.source ? (host.programs.get(board.source.tool)?.caps ?? NO_CAPS) : host.caps;
  const roster = rosterOf(host, board.team);
  const rosterless = roster.rosterless && board.kind === "skill";
  const place = { kind: board.kind, board: () => board, open: () => board, ...roster, rosterless, caps };
  return { host, session, by, holding, places: [place] };
}

function rosterOf(host: BoardHost, { agents, tools }: Team): Pick<Place, "teammates" | "tools" | "rosterless"> {
  const catalog = host.catalog();
  const teammates = agents.map((agent) => ({ ...agent, tools: agent.tools.filter((key) => catalog.has(key)) }));
  return { teammates, tools, rosterless: agents.length === 0 };
}

export function findOnDesk({ places }: Desk, taskId: string): FoundTask | undefined {
  for (const place of places) {
    const board = place.board();
    const task = board && findTask(board, taskId.trim());
    if (board && task) return { place, board, task };
  }
  return undefined;
}

export function taskNotFound(taskId: string): Refusal {
  return {
    ok: false,
    taskId,
    error: `task_not_found: there is no task "${taskId}" on this board. Check the id with listTasks.`,
  };
}

/** The first of these places that knows the name, with the name as that place spells it. */
export function findAssignee(places: readonly Place[], given: string): { place: Place; assignee: string } | Refusal {
  const placeOf = (name: string): Place | undefined =>
    places.find((place) => place.tools.includes(name) || place.teammates.some((mate) => mate.name === name));
  const names = (): string[] => places.flatMap((place) => [...place.teammates.map(({ name }) => name), ...place.tools]);
  const name = placeOf(given) ? given : matchName([...new Set(names())], given);
  const place = name === undefined ? places.find((found) => found.rosterless) : placeOf(name);
  if (place) return { place, assignee: name ?? given.trim() };

  const teammates = places.flatMap((found) => found.teammates).map((mate) => `${mate.name} (${mate.description})`);
  const tools = places.flatMap((found) => found.tools);
  const available = [...teammates, ...tools].join(", ") || "nobody";
  const floor = places.some((found) => found.kind !== "session") ? ", or omit assignee to use the default worker" : "";
  const error = `unknown_assignee: "${given}" is not on this board's team. Available: ${available}. Use one of these names${floor}.`;
  return { ok: false, error };
}
