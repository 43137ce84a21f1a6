import type { api } from "../../../../library/client.ts";
import { useLoad } from "../hooks.ts";
import { Action, Delete, When } from "../parts/controls.tsx";
import { actionsColumn, Card, Heading, List } from "../parts/layout.tsx";
import { client, go, save } from "../session.ts";
import { moment, nameOf, number, t } from "../words.ts";
import { Examples } from "./examples.tsx";
import { Undo, Upload } from "./upload.tsx";

/** The kinds whose examples do not fit a table. */
const NESTED = ["graph-to-text", "relations", "questions"];

function Uploads({ corpus, onChange }: { corpus: api.Corpus; onChange(): void }) {
  return (
    <Card title={t("Uploads", "올린 기록")}>
      <List<api.PastUpload>
        fetchPage={(page) => client.uploads(corpus.name, page)}
        id="from"
        version={corpus}
        columns={() => [
          [t("Source", "출처"), ({ source }) => source ?? "–"],
          [t("When", "올린 때"), ({ created_at }) => moment(created_at)],
          [t("Added", "추가"), ({ added }) => number(added)],
          [t("Relabelled", "레이블 바뀜"), ({ relabelled }) => number(relabelled)],
          actionsColumn((ids) => <Undo corpus={corpus.name} ids={ids} onUndone={onChange} />),
        ]}
      />
    </Card>
  );
}

export function Corpus({ name }: { name: string }) {
  const loaded = useLoad(() => client.corpus(name));
  const download = (format: "jsonl" | "csv") => () =>
    save(`${name}.${format}`, client.exportCorpus(name, format));
  return (
    <When loaded={loaded}>
      {(corpus) => {
        const total = number(corpus.total);
        return (
          <>
            <Heading
              title={name}
              about={`${nameOf(corpus.kind, "kind")} · ${
                t(`${total} examples`, `예제 ${total}개`)
              }`}
            >
              {!NESTED.includes(corpus.kind) && (
                <Action run={download("csv")}>{t("Export CSV", "CSV 내보내기")}</Action>
              )}
              <Action run={download("jsonl")}>{t("Export JSONL", "JSONL 내보내기")}</Action>
              <Delete
                name={name}
                run={() => client.delete("corpora", name).then(() => go("corpora"))}
              />
            </Heading>
            <Examples corpus={corpus} onChange={loaded.reload} />
            <Upload corpus={name} onChange={loaded.reload} />
            <Uploads corpus={corpus} onChange={loaded.reload} />
          </>
        );
      }}
    </When>
  );
}
