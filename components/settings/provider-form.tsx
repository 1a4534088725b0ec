import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button.tsx";
import { Confirm } from "@/components/ui/confirm.tsx";
import { Field } from "@/components/ui/field.tsx";
import { Input } from "@/components/ui/input.tsx";
import { Select } from "@/components/ui/select.tsx";
import { Pair, Toggle } from "@/components/workforce/editor/form-parts.tsx";
import { knownProviders, type ProviderView, type SettingsView } from "@/lib/models/settings-schema.ts";
import { KeyField } from "./key-field.tsx";
import { Fixed, Form } from "./section.tsx";
import { useChangeSettings } from "./use-settings.ts";

const keyPages = new Map([
  ["openai", "https://platform.openai.com/api-keys"],
  ["anthropic", "https://console.anthropic.com/settings/keys"],
  ["google", "https://aistudio.google.com/apikey"],
  ["openrouter", "https://openrouter.ai/keys"],
]);

const imageOptions = [
  { value: "null", label: "Guess from the model’s name" },
  { value: "true", label: "Send them" },
  { value: "false", label: "Leave them out" },
];

type ProviderFormProps = {
  /** Without one, the form adds a server. */
  provider?: ProviderView;
  settings: SettingsView;
  testing: boolean;
  onSaved: (name: string) => void;
  onClose: () => void;
};

export function ProviderForm({ provider, settings, testing, onSaved, onClose }: ProviderFormProps): ReactNode {
  const change = useChangeSettings();
  const known = provider && knownProviders.get(provider.name);
  const hosted = Boolean(known?.keyVariable);
  const [name, setName] = useState(provider?.name ?? "local");
  const [baseUrl, setBaseUrl] = useState(provider?.baseUrl ?? (hosted ? "" : (known?.baseUrl ?? "")));
  const [apiKey, setApiKey] = useState("");
  const [maxInFlight, setMaxInFlight] = useState(`${provider?.maxInFlight ?? ""}`);
  const [contextTokens, setContextTokens] = useState(`${provider?.contextTokens ?? ""}`);
  const [seesImages, setSeesImages] = useState(provider?.seesImages ?? null);
  const [responsesApi, setResponsesApi] = useState(provider?.responsesApi ?? false);
  const [asking, setAsking] = useState(false);
  const fixed = (field: string): string | undefined => provider && settings.fixed[`providers.${name}.${field}`];
  const fixedUrl = fixed("baseUrl");
  const moved = baseUrl !== (provider?.baseUrl ?? "");
  const taken = !provider && settings.providers.some((each) => each.name === name);
  const isDefault = !settings.fixed.defaultModel && settings.defaultModel?.startsWith(`${name}/`);

  function save(): void {
    if (taken) return;
    const limits = { maxInFlight: Number(maxInFlight) || null, contextTokens: Number(contextTokens) || null };
    const abilities = { seesImages, responsesApi: responsesApi || null };
    // What was not touched is left out, so that the stored key stays.
    const patch = {
      ...limits,
      ...abilities,
      ...(moved && { baseUrl: baseUrl.trim() }),
      ...(apiKey.trim() && { apiKey }),
    };
    function onSuccess(): void {
      setApiKey("");
      onSaved(name);
    }
    change.mutate({ providers: { [name]: patch } }, { onSuccess });
  }
  const address = (
    <Field
      label="Address"
      hint={
        fixedUrl ? (
          <Fixed by={fixedUrl} />
        ) : moved && provider?.hasKey ? (
          "A stored key is never sent to a new address. Paste it again."
        ) : undefined
      }
    >
      <Input
        autoFocus={!hosted && !provider?.connected}
        required={!hosted}
        disabled={Boolean(fixedUrl)}
        inputMode="url"
        spellCheck={false}
        placeholder={known?.baseUrl ?? "http://localhost:8000/v1"}
        value={baseUrl}
        onChange={({ target }) => setBaseUrl(target.value)}
      />
    </Field>
  );
  return (
    <Form className="px-4 pt-1 pb-4" onSubmit={save} error={change.error}>
      {!provider && (
        <div className="grid gap-4 @lg:grid-cols-[2fr_1fr]">
          {address}
          <Field label="Name" hint={`Models are ${name || "name"}/…`} error={taken && "This name is in use."}>
            <Input
              required
              spellCheck={false}
              value={name}
              onChange={({ target }) => setName(target.value.toLowerCase().replace(/\s+/g, "-"))}
            />
          </Field>
        </div>
      )}
      {provider && !hosted && address}
      <KeyField
        autoFocus={hosted || provider?.connected}
        value={apiKey}
        onChange={setApiKey}
        kept={Boolean(provider?.hasKey) && !moved}
        optional={!hosted || baseUrl !== ""}
        fixedBy={fixed("apiKey")}
        source={hosted && !baseUrl ? keyPages.get(name) : undefined}
      />
      <details>
        <summary className="w-fit cursor-pointer rounded text-xs text-muted hover:text-ink">More options</summary>
        <div className="mt-3 flex flex-col gap-4">
          {hosted && address}
          <Pair>
            <Field label="Calls at once">
              <Input
                type="number"
                min={1}
                placeholder="16"
                value={maxInFlight}
                onChange={({ target }) => setMaxInFlight(target.value)}
              />
            </Field>
            <Field label="Context window, in tokens">
              <Input
                type="number"
                min={1}
                placeholder="The model’s own"
                value={contextTokens}
                onChange={({ target }) => setContextTokens(target.value)}
              />
            </Field>
          </Pair>
          <Field label="Attached images">
            <Select
              options={imageOptions}
              value={`${seesImages}`}
              onChange={(chosen) => setSeesImages(JSON.parse(chosen))}
            />
          </Field>
          {(!known || (name === "openai" && baseUrl)) && (
            <Toggle
              label="Use the Responses API"
              hint="Off, this address is spoken to in Chat Completions."
              checked={responsesApi}
              onChange={setResponsesApi}
            />
          )}
        </div>
      </details>
      <div className="flex flex-wrap gap-2">
        <Button type="submit" variant="primary" busy={change.isPending || testing}>
          {provider?.connected ? "Save and test" : "Connect and test"}
        </Button>
        <Button variant="ghost" onClick={onClose}>
          Cancel
        </Button>
        {provider?.connected && !fixedUrl && (
          <Button variant="ghost" className="ml-auto text-danger!" onClick={() => setAsking(true)}>
            Disconnect
          </Button>
        )}
      </div>
      <Confirm
        open={asking}
        onOpenChange={setAsking}
        title={`Disconnect ${provider?.label}?`}
        description={`Its address and key are forgotten${isDefault ? ", and its model is no longer the default" : ""}. A run that needs it will pause.`}
        action="Disconnect"
        onConfirm={() =>
          change.mutateAsync({ providers: { [name]: null }, ...(isDefault && { defaultModel: null }) }).then(onClose)
        }
      />
    </Form>
  );
}
