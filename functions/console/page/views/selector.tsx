import { useState } from "preact/hooks";
import type { api } from "../../../../library/client.ts";
import { useLoad } from "../hooks.ts";
import { Form, When } from "../parts/controls.tsx";
import { Example } from "../parts/example.tsx";
import { Fields, oneOf, type Values } from "../parts/fields.tsx";
import { Card, Heading, List } from "../parts/layout.tsx";
import { allCorpora, allModels, client, linkTo, namesOf, succeeded } from "../session.ts";
import { number, t } from "../words.ts";

/** Each set of weights has verdicts of its own, so each gets a corpus of its own. */
async function saveRejected(model: string, corpus: string): Promise<api.Corpus> {
  const { live, versions } = await client.model(model);
  const weights = versions.find(({ version }) => version === live)?.sha256.slice(0, 10);
  const name = `${corpus.slice(0, 75)}.rejected-by.${weights}`;
  await succeeded(client.derive(name, {
    method: "select-instances",
    corpora: [corpus],
    base: live ? `${model}@${live}` : model,
    options: { keep: "rejected" },
  }));
  return await client.corpus(name);
}

export function Selector() {
  const choices = useLoad(() => Promise.all([allModels(), allCorpora()]));
  const [values, setValues] = useState<Values>({});
  const [rejected, setRejected] = useState<api.Corpus>();
  const show = async () => {
    setRejected(undefined);
    setRejected(await saveRejected(`${values.model}`, `${values.corpus}`));
  };
  return (
    <>
      <Heading
        title={t("Selector", "선별기")}
        about={t(
          "A sentence that names two things need not state their fact. These are the labels that a classifier refused to learn from",
          "두 개체가 함께 나온다고 그 관계를 말하는 문장은 아닙니다. 분류기가 학습에서 뺀 문장을 봅니다",
        )}
      />
      <Card title={t("A classifier and its corpus", "분류기와 학습한 말뭉치")}>
        <When loaded={choices}>
          {([models, corpora]) => {
            const properties = {
              model: oneOf(namesOf(models.filter(({ task }) => task === "classify-relation"))),
              corpus: oneOf(namesOf(corpora.filter(({ kind, name }) =>
                kind === "relations" && !name.includes(".rejected-by.")
              ))),
            };
            return (
              <Form submit={t("Show rejected sentences", "뺀 문장 보기")} onSubmit={show}>
                <Fields
                  schema={{ properties, required: ["model", "corpus"] }}
                  value={values}
                  onChange={setValues}
                />
              </Form>
            );
          }}
        </When>
      </Card>
      {rejected && (
        <Card title={`${t("Rejected sentences", "뺀 문장")} (${number(rejected.total)})`}>
          <p class="hint">
            {t(
              "Each label has the selector's score. Saved as",
              "관계마다 선별기의 점수가 붙어 있습니다. 저장된 말뭉치:",
            )} <a href={linkTo("corpora", rejected.name)}>{rejected.name}</a>
          </p>
          <List<api.Example>
            fetchPage={(page) =>
              client.examples(rejected.name, page)}
            id="id"
            empty={t("It rejected none of this corpus.", "이 말뭉치에서 뺀 문장이 없습니다.")}
            columns={() => [[
              t("Sentence", "문장"),
              ({ example }) => <Example example={example} />,
            ]]}
          />
        </Card>
      )}
    </>
  );
}
