import { Ban, CircleMinus, Play, RotateCcw } from "lucide-react";
import { type ReactNode, useState } from "react";
import { isUnstarted } from "@/components/board/rewire.ts";
import { act } from "@/components/live/api.ts";
import { useAction } from "@/components/live/use-action.ts";
import { useCommands } from "@/components/shell/commands.ts";
import { Button } from "@/components/ui/button.tsx";
import { Confirm } from "@/components/ui/confirm.tsx";
import { plural } from "@/components/ui/format.ts";
import { titleOf } from "@/lib/board/board.ts";
import { descendantsOf } from "@/lib/board/graph.ts";
import { canMove } from "@/lib/board/status.ts";
import type { PlacedTask } from "@/lib/journal/lookup.ts";
import { RerunDialog } from "./rerun-dialog.tsx";

/** The actions that the task's status allows, as buttons and as keys. */
export function Steering({ board, task, onRerun }: PlacedTask & { onRerun: (taskId: string) => void }): ReactNode {
  const [dialog, setDialog] = useState<"rerun" | "cancel">();
  const block = useAction(board.sessionId, "blockTask");
  const unblock = useAction(board.sessionId, "unblockTask");
  const target = { taskId: task.id };
  const actions = [
    canMove(task.status, "blocked") && { label: "Block", Icon: Ban, keys: "B", run: () => block.mutate(target) },
    task.status === "blocked" && { label: "Unblock", Icon: Play, keys: "B", run: () => unblock.mutate(target) },
    canMove(task.status, "cancelled") && {
      label: "Cancel",
      Icon: CircleMinus,
      keys: "X",
      run: () => setDialog("cancel"),
    },
    !isUnstarted(task) && { label: "Re-run", Icon: RotateCcw, keys: "R", run: () => setDialog("rerun") },
  ].filter((action) => action !== false);
  useCommands(actions.map((action) => ({ ...action, label: `${action.label} this task` })));
  const close = (): void => setDialog(undefined);
  const waiting = dialog === "cancel" ? [...descendantsOf([task])].filter(isUnstarted).length : 0;
  const stranding =
    waiting > 0 ? ` ${plural(waiting, "task")} that wait${waiting > 1 ? "" : "s"} for it cannot run.` : "";
  return (
    <div className="ml-auto flex gap-1.5">
      {actions.map(({ label, Icon, keys, run }) => (
        <Button key={keys} size="sm" aria-keyshortcuts={keys} onClick={run}>
          <Icon /> {label}
        </Button>
      ))}
      {dialog === "rerun" && <RerunDialog board={board} task={task} onStarted={onRerun} onClose={close} />}
      {dialog === "cancel" && (
        <Confirm
          open
          onOpenChange={close}
          title={`Cancel “${titleOf(task)}”?`}
          description={`Its work stops at once.${stranding} You can re-run it later.`}
          action="Cancel the task"
          onConfirm={() => act(board.sessionId, "cancelTask", target)}
        />
      )}
    </div>
  );
}
