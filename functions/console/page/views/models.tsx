import type { api, BodyOf } from "../../../../library/client.ts";
import { Fields } from "../fields/fields.tsx";
import { Form } from "../fields/form.tsx";
import { amended, named, type Values } from "../fields/schemas.ts";
import { useDraft } from "../hooks.ts";
import { Card, Heading, List } from "../parts/layout.tsx";
import { bodySchema, client, go, linkTo } from "../session.ts";
import { t, titleOf } from "../words.ts";

const IMPORT = "POST /v1/models/{name}/import";

const ADDRESS =
  /^(?:https?:\/\/)?(?:www\.)?(?:huggingface|hf)\.co\/([\w.-]+(?:\/(?!(?:tree|blob|resolve)\/)[\w.-]+)?)(?:\/(?:tree|blob|resolve|commit)\/([^/?#]+))?/i;

/** The address of a model's page stands for its name, and for any revision in it. */
function sourceOf(typed: string) {
  const [, source = typed, revision] = typed.match(ADDRESS) ?? [];
  return { source, revision: revision?.replaceAll(/%2F/gi, "/") };
}

function Import() {
  const [values, setValues] = useDraft<Values>("import", {});
  const start = async () => {
    const { name, ...request } = values as BodyOf<typeof IMPORT> & { name: string };
    const { source, revision } = sourceOf(request.source.trim());
    const job = await client.importModel(name, {
      ...request,
      source,
      revision: request.revision ?? revision,
    });
    go("jobs", job.id);
  };
  const schema = amended(named(bodySchema(IMPORT)), {
    name: { type: "string", description: t("What to call it here.", "여기서 부를 이름.") },
    source: {
      type: "string",
      title: t("Source", "원본"),
      description: t(
        "Its name, such as google-t5/t5-small, or the address of its page.",
        "google-t5/t5-small 같은 이름이나 모델 페이지의 주소.",
      ),
    },
  });
  return (
    <Form submit={t("Import", "가져오기")} onSubmit={start}>
      <Fields schema={schema} value={values} onChange={setValues} shown={[]} />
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
            [t("Task", "과제"), ({ task }) => titleOf(task)],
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
