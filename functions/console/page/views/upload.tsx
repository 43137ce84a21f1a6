import { useState } from "preact/hooks";
import type { api } from "../../../../library/client.ts";
import { Action, Form } from "../parts/controls.tsx";
import { Example } from "../parts/example.tsx";
import { amended, Fields, type Values } from "../parts/fields.tsx";
import { Card, Table } from "../parts/layout.tsx";
import { schemasOf } from "../schema.ts";
import { client, linkTo, named, operations } from "../session.ts";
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
            [t("Reason", "이유"), ({ reason }) => reason],
          ]}
        />
      </div>
    </>
  );
}

/** Shows how a file reads before any of it is stored. Without `corpus`, it asks for a name. */
export function Upload({ corpus, onAdded }: { corpus?: string; onAdded(): void }) {
  const [file, setFile] = useState<File>();
  const [values, setValues] = useState<Values>({});
  const [shown, setShown] = useState<api.Preview | api.Upload>();
  const { name = corpus, ...options } = values as Record<string, string>;
  const call = () => [name!, file!, { ...options, filename: file!.name }] as const;
  const fields = amended(query, { filename: null, ...corpus && { kind: null } });
  const schema = corpus ? fields : named({ ...fields, required: ["kind"] });

  const choose = (chosen?: File) => {
    setFile(chosen);
    setShown(undefined);
    const stem = chosen?.name.normalize().match(/[\p{L}\p{N}][\p{L}\p{N}_-]*/u)?.[0];
    if (!corpus) setValues({ ...values, name: values.name ?? stem });
  };
  const preview = async () => {
    setShown(undefined);
    setShown(await client.preview(...call()));
  };
  const add = async () => {
    setShown(await client.upload(...call()));
    onAdded();
  };
  return (
    <Card title={t("Upload a file", "파일 올리기")}>
      <Form submit={t("Preview", "미리 보기")} onSubmit={preview}>
        <label class="field">
          <span>{t("File", "파일")}</span>
          <input
            type="file"
            required
            onChange={(event) => choose(event.currentTarget.files?.[0])}
          />
          <small class="hint">
            {t(
              "JSON Lines, CSV, TSV, Excel, RDF or a public corpus's own format; plain, gzip or tar.",
              "JSON Lines, CSV, TSV, 엑셀, RDF, 공개 말뭉치의 원래 형식을 읽습니다. gzip과 tar도 됩니다.",
            )}
          </small>
        </label>
        <Fields
          schema={schema}
          value={values}
          onChange={(next) => (setValues(next), setShown(undefined))}
          shown={[]}
        />
      </Form>
      <div aria-live="polite">
        {shown && "examples" in shown && (
          <div class="result preview">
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
          <div class="result preview">
            <p class="notice">
              <a href={linkTo("corpora", name!)}>{name}</a>: {t(
                `${number(shown.added)} added, ${number(shown.total)} in all.`,
                `${number(shown.added)}개를 추가하여 모두 ${number(shown.total)}개입니다.`,
              )}
            </p>
            {shown.already_there + shown.relabelled + shown.deleted_before > 0 && (
              <p class="hint">
                {t("Already there", "이미 있음")}: {number(shown.already_there)} ·{" "}
                {t("Relabelled", "레이블 바뀜")}: {number(shown.relabelled)} ·{" "}
                {t("Deleted before", "전에 삭제함")}: {number(shown.deleted_before)}
              </p>
            )}
            <SkippedRows {...shown} />
          </div>
        )}
      </div>
    </Card>
  );
}
