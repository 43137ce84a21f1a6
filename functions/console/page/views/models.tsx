import { useState } from "preact/hooks";
import type { api, BodyOf } from "../../../../library/client.ts";
import { Form } from "../parts/controls.tsx";
import { Fields, type Values } from "../parts/fields.tsx";
import { Card, Heading, List } from "../parts/layout.tsx";
import { bodySchema, client, go, linkTo, named } from "../session.ts";
import { t } from "../words.ts";

const IMPORT = "POST /v1/models/{name}/import";

function Import() {
  const [values, setValues] = useState<Values>({});
  const { name, ...request } = values;
  const start = async () =>
    go("jobs", (await client.importModel(`${name}`, request as BodyOf<typeof IMPORT>)).id);
  return (
    <Form submit={t("Import", "가져오기")} onSubmit={start}>
      <Fields schema={named(bodySchema(IMPORT))} value={values} onChange={setValues} shown={[]} />
    </Form>
  );
}

export function Models() {
  return (
    <>
      <Heading
        title={t("Models", "모델")}
        about={t(
          "Each has numbered versions, of which one is live",
          "모델마다 여러 버전이 있고, 그중 하나가 서비스됩니다",
        )}
      />
      <Card title={t("All models", "모든 모델")}>
        <List<Omit<api.Model, "versions">>
          fetchPage={(page) => client.models(page)}
          id="name"
          columns={() => [
            [t("Name", "이름"), ({ name }) => <a href={linkTo("models", name)}>{name}</a>],
            [t("Task", "과제"), ({ task }) => task],
            [t("Live version", "서비스 버전"), ({ live }) => live ?? "–"],
          ]}
        />
      </Card>
      <Card title={t("Import from Hugging Face", "Hugging Face에서 가져오기")}>
        <Import />
      </Card>
    </>
  );
}
