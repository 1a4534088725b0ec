export { IllegalTaskTransitionError } from "./board/status.ts";
export type { TaskDraft } from "./delegation/add-task.ts";
export type { TaskCollection, WriteVerdict } from "./delegation/task-collection.ts";
export { type Flow, type FlowContext, type TurnDefinition, workerFlow } from "./flows/flow.ts";
export { defineSessionBoard } from "./flows/session-board-kit.ts";
export type { Snapshot, TaskView } from "./journal/snapshot.ts";
export { goalSeekLoop } from "./library/goal-seek-loop.ts";
export { createCascadeSkipDependents, taskBoard } from "./library/task-board.ts";
export type { MusterConfig } from "./runtime/config.ts";
