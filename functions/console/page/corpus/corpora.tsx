import { useState } from "preact/hooks";
import type { api, BodyOf } from "../../../../library/client.ts";
import { Fields } from "../fields/fields.tsx";
import { Form } from "../fields/form.tsx";
import { amended, codeOf, optionsOf, someOf, suggesting, type Values } from "../fields/schemas.ts";
import { useDraft, useLoad } from "../hooks.ts";
import { When } from "../parts/controls.tsx";
import { Badge, Card, Heading, List } from "../parts/layout.tsx";
import { allCorpora, allModels, bodySchema, client, go, linkTo, namesOf } from "../session.ts";
import { moment, nameOf, number, t } from "../words.ts";
import { Upload } from "./upload.tsx";

interface DeriveProps {
  methods: api.Method[];
  corpora: api.Corpus[];
  models: { name: string; task: string }[];
}

function Derive({ methods, corpora, models }: DeriveProps) {
  const [values, setValues] = useDraft<Values>("derive", {});
  const method = methods.find(({ name }) => name === values.method);
  const bases = models.filter(({ task }) => method?.base_tasks.includes(task));
  const { properties } = amended(bodySchema("POST /v1/corpora/{name}/derive"), {
    method: { ...codeOf(namesOf(methods)), description: method?.summary },
    corpora: someOf(namesOf(corpora)),
    base: method?.base_tasks.length ? suggesting(namesOf(bases)) : null,
    options: optionsOf(method?.options),
  });
  const start = async () => {
    const { into, ...request } = values;
    type Request = BodyOf<"POST /v1/corpora/{name}/derive">;
    go("jobs", (await client.derive(`${into}`, request as Request)).id);
  };
  const change = (next: Values) =>
    setValues(
      next.method === values.method ? next : { ...next, base: undefined, options: undefined },
    );
  return (
    <Form submit={t("Start", "시작")} onSubmit={start}>
      <Fields
        schema={{
          properties: { into: { type: "string" }, ...properties },
          required: ["into", "method"],
        }}
        value={values}
        onChange={change}
        shown={method ? ["corpora", "base", "options"] : []}
      />
    </Form>
  );
}

export function Corpora() {
  const [uploads, setUploads] = useState(0);
  const choices = useLoad(() => Promise.all([client.methods(), allCorpora(), allModels()]), [
    uploads,
  ]);
  return (
    <>
      <Heading
        title={t("Corpora", "말뭉치")}
        about={t("The examples that models learn from", "모델이 배우는 예제 모음입니다")}
      />
      <Card title={t("All corpora", "모든 말뭉치")}>
        <List<api.Corpus>
          fetchPage={(page) => client.corpora(page)}
          id="name"
          version={uploads}
          columns={() => [
            [t("Name", "이름"), ({ name }) => <a href={linkTo("corpora", name)}>{name}</a>],
            [
              t("Kind", "종류"),
              (row) => <>{nameOf(row.kind, "kind")} {row.synthetic && <Badge word="synthetic" />}
              </>,
            ],
            [t("Examples", "예제 수"), ({ total }) => number(total)],
            [t("Created", "만든 때"), ({ created_at }) => moment(created_at)],
          ]}
        />
      </Card>
      <Upload onChange={() => setUploads(uploads + 1)} />
      <Card title={t("Derive examples", "예제 만들기")}>
        <When loaded={choices}>
          {([{ data }, corpora, models]) => (
            <Derive methods={data} corpora={corpora} models={models} />
          )}
        </When>
      </Card>
    </>
  );
}
