import { useState } from "preact/hooks";
import type { ResultOf } from "../../../../library/client.ts";
import { Fields } from "../fields/fields.tsx";
import { Form } from "../fields/form.tsx";
import { oneOf, type Values } from "../fields/schemas.ts";
import { useDraft, useLoad } from "../hooks.ts";
import { When } from "../parts/controls.tsx";
import { Example } from "../parts/example.tsx";
import { Card, Heading, List } from "../parts/layout.tsx";
import { allCorpora, allModels, client, namesOf } from "../session.ts";
import { t } from "../words.ts";

type Rejected = ResultOf<"GET /v1/classify-relation/rejected">;
type Asked = { model: string; corpus: string };

function Sentences({ model, corpus, first: { data, judged } }: Asked & { first: Rejected }) {
  const none = judged
    ? t(
      `It judged ${judged} pairs of this corpus, and rejected none.`,
      `이 말뭉치에서 ${judged}쌍을 판정했고, 뺀 것은 없습니다.`,
    )
    : t(
      "It never judged this corpus. Choose one that it was trained on.",
      "이 모델이 판정한 적 없는 말뭉치입니다. 학습에 쓴 말뭉치를 고르세요.",
    );
  return (
    <Card title={t("Rejected sentences", "뺀 문장")} opened={corpus}>
      {!data.length ? <p class="empty">{none}</p> : (
        <List<Rejected["data"][0]>
          fetchPage={(page) => client.rejected(model, corpus, page)}
          id="id"
          columns={() => [[
            t("Sentence, with the selector's score", "문장과 선별기의 점수"),
            ({ example }) => <Example example={example} />,
          ]]}
        />
      )}
    </Card>
  );
}

export function Selector() {
  const choices = useLoad(() => Promise.all([allModels(), allCorpora()]));
  const [values, setValues] = useDraft<Values>("selector", {});
  const [first, setFirst] = useState<Rejected & { asked: Values }>();
  const { model, corpus } = values as Asked;
  const show = async () => {
    setFirst(undefined);
    setFirst({ ...await client.rejected(model, corpus, { limit: 1 }), asked: values });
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
              corpus: oneOf(namesOf(corpora.filter(({ kind }) => kind === "relations"))),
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
      {first?.asked === values && <Sentences model={model} corpus={corpus} first={first} />}
    </>
  );
}
