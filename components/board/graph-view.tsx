import { type Connection, ReactFlow, ReactFlowProvider, useReactFlow } from "@xyflow/react";
import { Maximize, Minus, Plus, Route } from "lucide-react";
import { type FocusEvent, type MouseEvent, memo, type ReactNode, useMemo } from "react";
import { useStore } from "@/components/live/conversation.ts";
import { useCommands } from "@/components/shell/commands.ts";
import { IconButton } from "@/components/ui/icon-button.tsx";
import { statusLooks } from "@/components/ui/task-status.tsx";
import { useMedia } from "@/components/ui/use-media.ts";
import { type Task, taskAt, titleOf } from "@/lib/board/board.ts";
import { boardAt } from "@/lib/journal/lookup.ts";
import { Blocks, Lines } from "./backdrop.tsx";
import { draw, touches } from "./drawing.ts";
import { GUTTER } from "./layout.ts";
import { useMarks } from "./marks.ts";
import { showTask } from "./pick.ts";
import { addDependency } from "./rewire.ts";
import { TaskEdge } from "./task-edge.tsx";
import { TaskNode } from "./task-node.tsx";
import { MIN_ZOOM, useCamera } from "./use-camera.ts";
import { useScene } from "./use-scene.ts";
import "./graph.css";

const nodeTypes = { task: TaskNode };
const edgeTypes = { link: TaskEdge };
const FLOATING = "pointer-events-auto flex items-center rounded-lg border bg-raised shadow-card";

/** `tasks` is a new list only when tasks or edges have changed, and only then is the graph laid out. */
export const GraphView = memo(function GraphView({ tasks }: { tasks: Task[] }): ReactNode {
  return (
    <ReactFlowProvider initialMinZoom={MIN_ZOOM}>
      <Graph tasks={tasks} />
    </ReactFlowProvider>
  );
});

function Graph({ tasks }: { tasks: Task[] }): ReactNode {
  const { boardId, selected, critical, reviewing } = useMarks();
  const board = boardAt(useStore().state, boardId);
  const phone = useMedia("(width < 40rem)");
  const drawing = useMemo(() => draw(board, tasks, phone ? 2 : 4), [board, tasks, phone]);
  const flow = useReactFlow();
  const camera = useCamera(drawing, selected);
  const { nodes, edges, blocks, lines } = useScene(drawing, camera.ready);
  useCommands([{ label: "Fit the graph", Icon: Maximize, keys: "F", run: camera.fit }]);

  function blockUnder({ clientX, clientY }: MouseEvent): Task | undefined {
    if (blocks.length === 0) return undefined;
    // Blocks can be a few pixels tall, so a click just beside one counts.
    const { x, y } = flow.screenToFlowPosition({ x: clientX, y: clientY });
    const point = { x: x - GUTTER / 2, y: y - GUTTER / 2, width: GUTTER, height: GUTTER };
    return board.tasks.get(blocks.find((spot) => touches(point, spot))?.id ?? "");
  }
  function clickPane(event: MouseEvent): void {
    const task = blockUnder(event);
    if (task || selected) showTask(boardId, task?.id);
  }
  function nameBlock(event: MouseEvent): void {
    const task = blockUnder(event);
    (event.currentTarget as HTMLElement).title = task ? `${titleOf(task)} · ${statusLooks[task.status].word}` : "";
  }
  function showFocused({ target }: FocusEvent<HTMLElement>): void {
    if (target.dataset.task && target.matches(":focus-visible")) camera.reveal(target.dataset.task);
  }
  function connect({ source, target }: Connection): void {
    addDependency(board, taskAt(board, target), source);
  }
  function zoom(way: "zoomIn" | "zoomOut"): void {
    camera.hold();
    flow[way]();
  }

  return (
    <div className="absolute inset-0 bg-canvas">
      <Lines links={lines} />
      {blocks.length > 0 && <Blocks spots={blocks} />}
      <ReactFlow
        aria-label="Task graph"
        className="task-graph"
        {...{ nodes, edges, nodeTypes, edgeTypes }}
        minZoom={MIN_ZOOM}
        maxZoom={1.6}
        nodesDraggable={false}
        nodesFocusable={false}
        edgesFocusable={false}
        elementsSelectable={false}
        nodesConnectable={reviewing}
        connectionRadius={48}
        zoomOnDoubleClick={false}
        deleteKeyCode={null}
        selectionKeyCode={null}
        multiSelectionKeyCode={null}
        panActivationKeyCode={null}
        disableKeyboardA11y
        proOptions={{ hideAttribution: true }}
        onMove={(event) => event && camera.hold()}
        onConnect={connect}
        onPaneClick={clickPane}
        onPaneMouseMove={nameBlock}
        onFocus={showFocused}
      />
      <div className="pointer-events-none absolute inset-x-3 bottom-3 flex items-center gap-2">
        <div className={FLOATING}>
          <IconButton label="Zoom out" onClick={() => zoom("zoomOut")}>
            <Minus />
          </IconButton>
          <IconButton label="Zoom in" onClick={() => zoom("zoomIn")}>
            <Plus />
          </IconButton>
          <IconButton label="Fit the graph" shortcut="F" onClick={camera.fit}>
            <Maximize className="size-3.5" />
          </IconButton>
        </div>
        {critical.size > 0 && (
          <p className={`${FLOATING} ml-auto h-7 gap-1.5 px-2 text-2xs text-muted`}>
            <Route className="size-3 text-accent" /> Critical path <span className="h-0.5 w-4 rounded bg-accent" />
          </p>
        )}
      </div>
    </div>
  );
}
