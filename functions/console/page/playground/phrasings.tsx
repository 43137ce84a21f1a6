/** Correcting a guessed wording, and the phrasings that are stored. */
import { useState } from "preact/hooks";
import type { InputOf, OutputOf } from "../../../../library/client.ts";
import { Fields } from "../fields/fields.tsx";
import { Form } from "../fields/form.tsx";
import type { Values } from "../fields/schemas.ts";
import { Action, Delete } from "../parts/controls.tsx";
import { actionsColumn, Card, List } from "../parts/layout.tsx";
import { client } from "../session.ts";
import { t } from "../words.ts";
import { type Fact, factAt } from "./wording.tsx";

type Output = OutputOf<"graph-to-text">;

/** A name that no value is likely to hold, and that takes no article. */
const SUBJECT = "Xanthe";

/** The guess as a phrasing to start from: the fact is worded alone, and its names become slots. */
async function phrasingOf({ predicate, object = "Yorick" }: Fact, { language, model }: Output) {
  if (!predicate) return {};
  const triples = [{ subject: SUBJECT, predicate, object }];
  const { text, mentions } = await client.predict("graph-to-text", { triples, language, model });
  const template = mentions.reduceRight(
    (text, { entity, start, end }) =>
      text.slice(0, start) + (entity === SUBJECT ? "{subject}" : "{object}") + text.slice(end),
    text,
  ).replace(/\.$/, "");
  return { predicate, template, value: template.includes("{object}") ? undefined : object };
}

interface GuessesProps {
  input: InputOf<"graph-to-text">;
  output: Output;
  onSaved(): unknown;
}

export function Guesses({ input, output, onSaved }: GuessesProps) {
  const [phrasing, setPhrasing] = useState<Values>();
  const facts = new Map(
    output.guessed.map((index) => factAt(index, input, output)).map((own) => [own.predicate, own]),
  );
  if (!facts.size) return null;
  const template = {
    type: "string",
    format: "wide",
    description: phrasing?.value === undefined
      ? t(
        "Keep {subject} and {object} where the name and the value go.",
        "이름이 올 자리에 {subject}, 값이 올 자리에 {object}를 두세요.",
      )
      : t(`Only for the value ${phrasing.value}.`, `값이 ${phrasing.value}일 때만 씁니다.`),
  };
  const properties = { template, predicate: { type: "string" } };
  const save = async () => {
    await client.putSetting("phrasings", phrasing!);
    await onSaved();
  };
  return (
    <Card title={t("Correct a guessed wording", "추측한 문장 고치기")}>
      <p class="hint">
        {t(
          "These were worded from their names alone. A phrasing that you save applies to every request.",
          "아래 항목은 이름만 보고 문장을 지었습니다. 저장한 문형은 모든 요청에 적용됩니다.",
        )}
      </p>
      <div class="actions">
        {[...facts].map(([predicate, fact]) => (
          <Action
            key={predicate}
            run={async () => setPhrasing(await phrasingOf(fact, output))}
          >
            {predicate ?? t("Write a phrasing", "문형 쓰기")}
          </Action>
        ))}
      </div>
      {phrasing && (
        <Form submit={t("Save as a phrasing", "문형으로 저장")} onSubmit={save}>
          <Fields
            schema={{ properties, required: ["predicate", "template"] }}
            value={phrasing}
            onChange={setPhrasing}
          />
        </Form>
      )}
    </Card>
  );
}

export function StoredPhrasings({ version }: { version: unknown }) {
  return (
    <Card title={t("Stored phrasings", "저장한 문형")}>
      <List<Values & { key: string }>
        fetchPage={(page) => client.settings("phrasings", page)}
        id="key"
        version={version}
        columns={(reload) => [
          [
            t("Predicate", "술어"),
            ({ predicate, value }) =>
              value === undefined ? `${predicate}` : `${predicate} = ${value}`,
          ],
          [t("Template", "문형"), ({ template }) => `${template}`],
          actionsColumn(({ key, template }) => (
            <Delete
              name={`${template}`}
              run={() => client.delete("phrasings", key).then(reload)}
            />
          )),
        ]}
      />
    </Card>
  );
}
