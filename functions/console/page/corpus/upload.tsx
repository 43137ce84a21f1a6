import { useState } from "preact/hooks";
import type { api } from "../../../../library/client.ts";
import { Refusal, worded } from "../faults.ts";
import { Fields } from "../fields/fields.tsx";
import { Form } from "../fields/form.tsx";
import { amended, named, type Values } from "../fields/schemas.ts";
import { reveal, useDraft } from "../hooks.ts";
import { Action, Message } from "../parts/controls.tsx";
import { Example } from "../parts/example.tsx";
import { Card, Facts, Table } from "../parts/layout.tsx";
import { schemasOf } from "../schema.ts";
import { client, linkTo, operations } from "../session.ts";
import { number, t } from "../words.ts";

const SHOWN_EXAMPLES = 5;
const route = operations.find(({ on }) => on === "POST /v1/corpora/{name}/examples")!;
const query = schemasOf(route).query!;

function SkippedRows({ skipped, skipped_count }: api.Upload | api.Preview) {
  if (!skipped_count) return null;
  return (
    <>
      <h3>{t("Skipped rows", "건너뛴 행")} ({number(skipped_count)})</h3>
      <div class="scroll" tabIndex={0}>
        <Table
          rows={skipped}
          columns={[
            [t("Line", "줄"), ({ file, line }) => file ? `${file}:${line}` : line],
            [t("Reason", "이유"), ({ reason }) => <Message {...worded(reason, "")} />],
          ]}
        />
      </div>
    </>
  );
}

interface UndoProps {
  corpus: string;
  ids: { from: number; to: number };
  onUndone(): void;
}

export function Undo({ corpus, ids: { from, to }, onUndone }: UndoProps) {
  const count = number(to - from + 1);
  return (
    <Action
      run={() => client.deleteExamples(corpus, from, to).then(onUndone)}
      confirm={t(
        `Remove the ${count} examples that this upload brought?`,
        `이때 올린 예제 ${count}개를 없앨까요?`,
      )}
    >
      {t("Undo", "되돌리기")}
    </Action>
  );
}

const stemOf = (file?: unknown) =>
  (file as File)?.name.normalize().replace(/(\.\w{1,5})+$/, "").match(/[\p{L}\p{N}]+/gu)?.join("-")
    .slice(0, 100);

type Chosen = { name?: string; file: File; restore?: boolean };

const fileField = () => ({
  format: "binary",
  title: t("File", "파일"),
  description: t(
    "JSON Lines, CSV, TSV, Excel, RDF or a public corpus's own format; plain, gzip or tar.",
    "JSON Lines, CSV, TSV, 엑셀, RDF, 공개 말뭉치의 원래 형식을 읽습니다. gzip과 tar도 됩니다.",
  ),
});

/** Shows how a file reads before any of it is stored. Without `corpus`, it asks for a name. */
export function Upload({ corpus, onChange }: { corpus?: string; onChange(): void }) {
  const [values, setValues] = useDraft<Values>(`upload ${corpus ?? ""}`, {});
  const [shown, setShown] = useState<api.Preview | api.Upload>();
  const { name = corpus!, file, restore, ...options } = values as Chosen;
  const own = amended(query, {
    filename: null,
    restore: { type: "boolean", default: false },
    ...corpus && { kind: null },
  });
  const { properties, required = [] } = corpus ? own : named({ ...own, required: ["kind"] });
  const schema = {
    properties: { file: fileField(), ...properties },
    required: ["file", ...required],
  };

  const change = (next: Values) => {
    setShown(undefined);
    // The name follows the file, unless it was typed for this upload.
    const isTyped = values.name && values.name !== stemOf(file) && !(shown && "added" in shown);
    const follows = !corpus && next.file !== file && !isTyped;
    setValues(follows ? { ...next, name: stemOf(next.file) } : next);
  };
  const call = async (more = {}) => {
    // A browser refuses to read a file that has changed, and reports it as a network fault.
    await file.slice(0, 1).arrayBuffer().catch(() => {
      setValues({
        ...values,
        file: undefined,
        name: name === stemOf(file) ? undefined : values.name,
      });
      const message = t(
        "The file has changed since you chose it. Choose it again.",
        "파일을 고른 뒤에 내용이 바뀌었습니다. 파일을 다시 고르세요.",
      );
      throw new Refusal([{ pointer: "/file", message }]);
    });
    return [name, file, { ...options, ...more, filename: file.name }] as const;
  };
  const preview = async () => {
    setShown(undefined);
    setShown(await client.preview(...await call()));
  };
  const add = async () => {
    setShown(await client.upload(...await call({ restore })));
    onChange();
  };
  return (
    <Card title={t("Upload a file", "파일 올리기")}>
      <Form submit={t("Preview", "미리 보기")} onSubmit={preview}>
        <Fields schema={schema} value={values} onChange={change} shown={[]} />
      </Form>
      <div aria-live="polite">
        {shown && "examples" in shown && (
          <div class="result preview" ref={reveal}>
            <h3>{t("Readable examples", "읽은 예제")} ({number(shown.count)})</h3>
            <ol class="examples">
              {shown.examples.slice(0, SHOWN_EXAMPLES).map((example, at) => (
                <li key={at}>
                  <Example example={example} />
                </li>
              ))}
            </ol>
            <SkippedRows {...shown} />
            <div class="actions">
              <Action run={add} isPrimary>{t(`Add to ${name}`, `${name}에 추가`)}</Action>
              <span class="hint">{t("Nothing is stored yet.", "아직 저장되지 않았습니다.")}</span>
            </div>
          </div>
        )}
        {shown && "added" in shown && (
          <div class="result preview" ref={reveal}>
            <p class="notice">
              <a href={linkTo("corpora", name)}>{name}</a>: {t(
                `${number(shown.added)} added, ${number(shown.total)} in all.`,
                `${number(shown.added)}개를 추가하여 모두 ${number(shown.total)}개입니다.`,
              )}
            </p>
            <Facts
              facts={[
                [t("Already there", "이미 있음"), shown.already_there],
                [t("Relabelled", "레이블 바뀜"), shown.relabelled],
                [t("Left out, as deleted before", "전에 삭제하여 제외함"), shown.deleted_before],
              ]}
            />
            <SkippedRows {...shown} />
            {shown.ids && (
              <Undo
                corpus={name}
                ids={shown.ids}
                onUndone={() => (setShown(undefined), onChange())}
              />
            )}
          </div>
        )}
      </div>
    </Card>
  );
}
