import { useState } from "preact/hooks";
import type { api } from "../../../../library/client.ts";
import { EVERY, Fields } from "../fields/fields.tsx";
import { Form } from "../fields/form.tsx";
import { amended, someOf, type Values } from "../fields/schemas.ts";
import { reveal, useDraft, useLoad } from "../hooks.ts";
import { Action, Copy } from "../parts/controls.tsx";
import { actionsColumn, Card, Heading, List } from "../parts/layout.tsx";
import { allModels, bodySchema, client, namesOf } from "../session.ts";
import { nameOf, number, said, t } from "../words.ts";

interface Draft {
  values: Values;
  /** Without it, the form makes a new key. */
  editing?: api.Key;
}

const BLANK: Draft = { values: { scope: "inference", models: [EVERY] } };

function draftOf(editing: api.Key): Draft {
  const { models, inputs_per_minute: limit } = editing;
  const values = {
    ...editing,
    models: models.includes(EVERY) ? [EVERY] : models,
    inputs_per_minute: limit ?? undefined,
    unlimited: limit === null,
  };
  return { values, editing };
}

interface KeyFormProps extends Draft {
  onChange(values: Values): void;
  onDone(made?: api.NewKey): void;
}

function KeyForm({ values, editing, onChange, onDone }: KeyFormProps) {
  const { value: stored } = useLoad(allModels);
  const { name, scope, origins = [], models, inputs_per_minute } = values as api.KeyRequest;
  const hasRules = scope === "inference";
  const fields = amended(bodySchema("POST /v1/keys"), {
    models: {
      ...someOf([...new Set([EVERY, "rules", ...namesOf(stored), ...editing?.models ?? []])]),
      description: t("Those that it may use.", "이 키로 쓸 수 있는 모델."),
    },
    inputs_per_minute: values.unlimited ? null : {
      ...{ type: "integer", minimum: 1, default: 600 },
      description: t("On all hosts together.", "모든 서버를 합친 한도."),
    },
    unlimited: { type: "boolean", default: false },
    ...editing && { name: null, scope: null },
    ...!hasRules && { origins: null, models: null, inputs_per_minute: null, unlimited: null },
  });
  // The server keeps a rule that is left out, which an emptied field does not mean.
  const required = ["name", "scope", "models", ...editing ? ["inputs_per_minute"] : []];
  const change = (next: Values) => {
    // Anyone can read a key in a page, so its models must be chosen and not left at all.
    const isFirstSite = next.origins && !(values.origins as string[])?.length;
    onChange(isFirstSite && models?.includes(EVERY) ? { ...next, models: undefined } : next);
  };
  const submit = async () => {
    const rules = {
      origins,
      models,
      inputs_per_minute: values.unlimited ? null : inputs_per_minute,
    };
    if (!editing) return onDone(await client.createKey({ name, scope, ...hasRules && rules }));
    await client.keyRules(name, rules);
    onDone();
    scrollTo(0, 0);
  };
  return (
    <Card
      title={editing ? t(`Edit ${name}`, `${name} 고치기`) : t("New key", "새 키")}
      opened={editing?.name}
    >
      <Form
        submit={editing ? t("Save", "저장") : t("Create", "만들기")}
        onSubmit={submit}
        also={editing && <Action run={() => onDone()}>{t("Cancel", "취소")}</Action>}
      >
        <Fields schema={{ ...fields, required }} value={values} onChange={change} />
      </Form>
    </Card>
  );
}

function Secret({ made: { name, key } }: { made: api.NewKey }) {
  return (
    <div class="notice example" ref={reveal}>
      {t(
        `Copy the key ${name} now; it cannot be shown again.`,
        `${name} 키를 지금 복사하세요. 다시 볼 수 없습니다.`,
      )}
      <code class="secret">{key}</code>
      <Copy text={key} />
    </div>
  );
}

const ruled = (cell: (key: api.Key) => string) => (key: api.Key) =>
  key.scope === "inference" && cell(key) || "–";

export function Keys() {
  const [draft, setDraft] = useDraft("key", BLANK);
  const [last, setLast] = useState<{ made?: api.NewKey }>({});
  const actions = (reload: () => void) => (key: api.Key) => (
    <>
      {key.scope === "inference" && (
        <Action run={() => setDraft(draftOf(key))}>{t("Edit", "고치기")}</Action>
      )}
      <Action
        run={() => client.delete("keys", key.name).then(reload)}
        confirm={t(
          `Revoke ${key.name}? Whatever uses it stops working.`,
          `${key.name} 키를 폐기할까요? 이 키를 쓰는 곳은 모두 멈춥니다.`,
        )}
      >
        {t("Revoke", "폐기")}
      </Action>
    </>
  );
  return (
    <>
      <Heading
        title={t("Keys", "키")}
        about={t(
          "Give each program a key of its own, limited to what it needs",
          "프로그램마다 필요한 만큼만 허용한 키를 따로 주세요",
        )}
      />
      <Card title={t("All keys", "모든 키")}>
        <List<api.Key>
          fetchPage={(page) => client.keys(page)}
          id="name"
          version={last}
          columns={(reload) => [
            [t("Name", "이름"), ({ name }) => name],
            [t("Scope", "권한"), ({ scope }) => nameOf(scope, "scope").split(":")[0]],
            [t("Origins", "허용 사이트"), ruled(({ origins }) => origins.join(", "))],
            [
              t("Models", "모델"),
              ruled(({ models }) => models.includes(EVERY) ? t("All", "전부") : models.join(", ")),
            ],
            [
              t("Inputs a minute", "분당 입력"),
              ruled(({ inputs_per_minute: limit }) => limit ? number(limit) : said("unlimited")),
            ],
            actionsColumn(actions(reload)),
          ]}
        />
      </Card>
      <KeyForm
        {...draft}
        onChange={(values) => setDraft({ ...draft, values })}
        onDone={(made) => (setDraft(BLANK), setLast({ made }))}
      />
      <div role="status">{last.made && <Secret key={last.made.name} made={last.made} />}</div>
    </>
  );
}
