import { Folder, Plus, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Badge } from "@/components/ui/badge.tsx";
import { Button } from "@/components/ui/button.tsx";
import { IconButton } from "@/components/ui/icon-button.tsx";
import { Input } from "@/components/ui/input.tsx";
import type { SettingsState } from "@/lib/team/types.ts";
import { Form, Row, Section } from "./section.tsx";
import { useChangeSettings } from "./use-settings.ts";

export function GrantedFolders({ state: { settings, missingFolders } }: { state: SettingsState }): ReactNode {
  const change = useChangeSettings();
  const [path, setPath] = useState("");
  const [name, setName] = useState("");
  const { folders } = settings;
  const suggested =
    path
      .match(/[^\\/:\s"'~][^\\/:"']*/g)
      ?.at(-1)
      ?.trim() ?? "";
  function onSuccess(): void {
    setPath("");
    setName("");
  }
  return (
    <Section
      title="Granted folders"
      note="Everyone’s workers can list, read and search these folders of the server, but not change them. Ignored and secret files stay out."
    >
      {folders.map((folder) => (
        <Row
          key={folder.name}
          icon={<Folder className="text-faint" />}
          title={
            <>
              {folder.name} {missingFolders.includes(folder.name) && <Badge tone="danger">Not found</Badge>}
            </>
          }
          note={folder.path}
        >
          <IconButton
            label={`Remove ${folder.name}`}
            disabled={change.isPending}
            onClick={() => change.mutate({ folders: folders.filter((each) => each !== folder) })}
          >
            <X />
          </IconButton>
        </Row>
      ))}
      <Form
        className="px-4 py-3"
        error={change.error}
        onSubmit={() => change.mutate({ folders: [...folders, { path, name: name || suggested }] }, { onSuccess })}
      >
        <div className="grid grid-cols-[1fr_auto] gap-2 @lg:grid-cols-[2fr_1fr_auto]">
          <Input
            aria-label="Folder path"
            required
            spellCheck={false}
            className="@max-lg:col-span-2"
            placeholder="~/projects/handbook"
            value={path}
            onChange={({ target }) => setPath(target.value)}
          />
          <Input
            aria-label="Folder name"
            required={!suggested}
            placeholder={suggested || "Name"}
            value={name}
            onChange={({ target }) => setName(target.value)}
          />
          <Button type="submit" busy={change.isPending}>
            <Plus /> Grant
          </Button>
        </div>
      </Form>
    </Section>
  );
}
