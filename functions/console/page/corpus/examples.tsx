/** A corpus's examples: searched, filtered by label, and corrected in place. */
import type { api } from "../../../../library/client.ts";
import { Fields } from "../fields/fields.tsx";
import { Form } from "../fields/form.tsx";
import type { Values } from "../fields/schemas.ts";
import { useDraft, useLoad } from "../hooks.ts";
import { Action, Delete } from "../parts/controls.tsx";
import { Example } from "../parts/example.tsx";
import { Badge, Card, Fold, List } from "../parts/layout.tsx";
import { client } from "../session.ts";
import { labelOf, number, t } from "../words.ts";
import { Editor } from "./editor.tsx";

const FIRST_LABELS = 12;

type Search = { q?: string; label?: string; from?: number };

interface CountsProps {
  counts: api.LabelCounts["data"];
  chosen?: string;
  onChoose(label?: string): void;
}

function Counts({ counts, chosen, onChoose }: CountsProps) {
  const chips = (some: typeof counts) => (
    <div class="actions chips">
      {some.map(({ label, count }) => (
        <button
          key={label}
          type="button"
          aria-pressed={label === chosen}
          onClick={() => onChoose(label === chosen ? undefined : label)}
        >
          {labelOf(label)} <b>{number(count)}</b>
        </button>
      ))}
    </div>
  );
  const rest = counts.slice(FIRST_LABELS);
  return (
    <>
      {chips(counts.slice(0, FIRST_LABELS))}
      {rest.length > 0 && (
        <Fold title={t(`${rest.length} more labels`, `레이블 ${rest.length}개 더`)}>
          {chips(rest)}
        </Fold>
      )}
    </>
  );
}

export function Examples({ corpus, onChange }: { corpus: api.Corpus; onChange(): void }) {
  const { name } = corpus;
  const [search, setSearch] = useDraft<Search>(`search ${name}`, {});
  const [typed, setTyped] = useDraft<Values>(`searching ${name}`, {});
  const [editing, setEditing] = useDraft<api.Example | undefined>(`editing ${name}`, undefined);
  const counts = useLoad(() => client.labels(name), [corpus]).value?.data ?? [];
  const { q, label, from = 1 } = search;
  const properties = {
    q: { type: "string", title: t("Contains", "들어 있는 말") },
    from: { type: "integer", minimum: 1, maximum: 2e9, title: t("From number", "시작 번호") },
  };
  const cell = (row: api.Example) =>
    row.id === editing?.id
      ? (
        <div class="example">
          <Editor
            {...{ corpus, row }}
            example={editing.example as Values}
            onChange={(example) => setEditing({ ...editing, example })}
            labels={counts.map(({ label }) => label)}
            onDone={() => (setEditing(undefined), onChange())}
          />
        </div>
      )
      : (
        <div class="row">
          <Example example={row.example} />
          <div class="actions">
            {row.split !== "train" && <Badge word="held out" />}
            <Action run={() => setEditing(row)}>{t("Edit", "고치기")}</Action>
            <Delete
              name={`${name} #${row.id}`}
              run={() => client.deleteExample(name, row.id).then(onChange)}
            />
          </div>
        </div>
      );
  return (
    <Card title={t("Examples", "예제")}>
      <Form submit={t("Search", "찾기")} onSubmit={() => setSearch({ ...typed, label })}>
        <Fields schema={{ properties }} value={typed} onChange={setTyped} />
      </Form>
      {counts.length > 0 && (
        <Counts
          counts={counts}
          chosen={label}
          onChoose={(label) => setSearch({ ...typed, label })}
        />
      )}
      <List<api.Example>
        key={JSON.stringify(search)}
        fetchPage={({ after = from - 1, limit }) =>
          client.examples(name, { after, limit, q, label })}
        id="id"
        version={corpus}
        empty={corpus.total ? t("No example matches.", "맞는 예제가 없습니다.") : undefined}
        columns={() => [[t("No.", "번호"), ({ id }) => id], [t("Example", "예제"), cell]]}
      />
    </Card>
  );
}
