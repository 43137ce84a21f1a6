/** Buttons that call the server, and its refusals. */
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { type Fault, faultsOf, isOutage } from "../faults.ts";
import { type Loaded, reveal, useLoad, useWork } from "../hooks.ts";
import { client } from "../session.ts";
import { t, titleOf } from "../words.ts";

export function Message({ message, english }: Fault) {
  return <>{message} {english && <small lang="en">{english}</small>}</>;
}

/** `/triples/1/object` reads "Triples 2 Object". */
const placeOf = (pointer: string) =>
  pointer.split("/").filter(Boolean).map((key) => /^\d+$/.test(key) ? +key + 1 : titleOf(key))
    .join(" ");

export function Faults({ faults }: { faults: Fault[] }) {
  return faults.map((fault, at) => (
    <p key={at} class="problem" role="alert" ref={reveal}>
      {fault.pointer && `${placeOf(fault.pointer)}: `}
      <Message {...fault} />
    </p>
  ));
}

/** Work that failed in an outage is not repeated unasked, since it may have been done. */
function Outage({ error }: { error: unknown }) {
  const { value: isBack } = useLoad(async () => {
    await new Promise((resolve) => setTimeout(resolve, 1_000));
    return await client.health();
  });
  if (!isBack) return <Faults faults={faultsOf(error)} />;
  return (
    <p class="notice" role="status">
      {t(
        "The server answers again. Try once more.",
        "서버에 다시 연결되었습니다. 한 번 더 해 보세요.",
      )}
    </p>
  );
}

export function Problem({ error }: { error?: unknown }) {
  if (!error) return null;
  return isOutage(error) ? <Outage error={error} /> : <Faults faults={faultsOf(error)} />;
}

export function When<Value>(
  { loaded, children }: { loaded: Loaded<Value>; children: (value: Value) => ComponentChildren },
) {
  const { value, error } = loaded;
  return (
    <>
      {!!error && <Faults faults={faultsOf(error)} />}
      {value !== undefined
        ? children(value)
        : !error && <p class="hint" role="status">{t("Loading…", "불러오는 중…")}</p>}
    </>
  );
}

interface ActionProps {
  run(): unknown;
  /** For what cannot be undone. */
  confirm?: string;
  isPrimary?: boolean;
  children: string;
}

export function Action({ run, confirm: question, isPrimary, children }: ActionProps) {
  const { start, isBusy, error } = useWork(() => (!question || confirm(question)) && run());
  return (
    <>
      <button
        type="button"
        class={isPrimary ? "primary" : question && "danger"}
        aria-disabled={isBusy}
        onClick={start}
      >
        {children}
      </button>
      <Problem error={error} />
    </>
  );
}

export function Delete({ name, run }: { name: string; run(): unknown }) {
  const question = t(`Delete ${name} for good?`, `${name}: 영구히 삭제할까요?`);
  return <Action run={run} confirm={question}>{t("Delete", "삭제")}</Action>;
}

export function Copy({ text, children }: { text: string; children?: string }) {
  const [copied, setCopied] = useState<string>();
  const copy = () => {
    // `navigator.clipboard` is missing on plain HTTP, as a server on an office network may be.
    const write = (event: ClipboardEvent) => {
      event.clipboardData!.setData("text/plain", text);
      event.preventDefault();
      setCopied(text);
    };
    document.addEventListener("copy", write);
    document.execCommand("copy");
    document.removeEventListener("copy", write);
  };
  return (
    <button type="button" onClick={copy}>
      {copied === text ? t("Copied", "복사됨") : children ?? t("Copy", "복사")}
    </button>
  );
}
