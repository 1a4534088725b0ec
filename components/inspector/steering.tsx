import { Ban, CircleMinus, Play, RotateCcw } from "lucide-react";
import { type ReactNode, useState } from "react";
import { isUnstarted } from "@/components/board/rewire.ts";
import { useAction } from "@/components/live/use-action.ts";
import { useCommands } from "@/components/shell/commands.ts";
import { Button } from "@/components/ui/button.tsx";
import { Dialog } from "@/components/ui/dialog.tsx";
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
  return (
    <div className="ml-auto flex gap-1.5">
      {actions.map(({ label, Icon, keys, run }) => (
        <Button key={keys} size="sm" aria-keyshortcuts={keys} onClick={run}>
          <Icon /> {label}
        </Button>
      ))}
      {dialog === "rerun" && <RerunDialog board={board} task={task} onStarted={onRerun} onClose={close} />}
      {dialog === "cancel" && <CancelDialog board={board} task={task} onClose={close} />}
    </div>
  );
}

function CancelDialog({ board, task, onClose }: PlacedTask & { onClose: () => void }): ReactNode {
  const { mutate, isPending } = useAction(board.sessionId, "cancelTask");
  const waiting = [...descendantsOf([task])].filter(isUnstarted).length;
  const stranding = waiting > 0 ? `${plural(waiting, "task")} behind it will be stranded. ` : "";
  const footer = (
    <>
      <Button onClick={onClose}>Keep it</Button>
      <Button variant="danger" busy={isPending} onClick={() => mutate({ taskId: task.id }, { onSuccess: onClose })}>
        Cancel the task
      </Button>
    </>
  );
  const words = { title: `Cancel “${titleOf(task)}”?`, description: `${stranding}You can re-run it later.` };
  return <Dialog open size="sm" onOpenChange={onClose} footer={footer} {...words} />;
}
