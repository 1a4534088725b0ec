import type { CodeWorker } from "../../lib/delegation/board-program.ts";
import { type MusterConfig, taskBoard } from "../../lib/index.ts";
import { call, runTeam, type TeamOptions } from "../support/scripts.ts";

export type BoardOptions = Omit<Parameters<typeof taskBoard>[0], "name">;
export const task = (id: string, more = {}) => ({ id, goal: id, ...more });
export const fails: CodeWorker = ({ attempt }) => Promise.reject(new Error(`Attempt ${attempt} failed`));
export const withTool = (board: NonNullable<MusterConfig["tools"]>[string]) => ({
  config: { tools: { board } },
  lead: [[call("board")]],
});
export const withBoard = (options: BoardOptions) => withTool(taskBoard({ name: "chores", ...options }).drain);
export const drain = (options: BoardOptions, more: TeamOptions = {}) => runTeam({ ...withBoard(options), ...more });
