import type { api } from "../../../../library/client.ts";
import { useLoad } from "../hooks.ts";
import { Action, Delete, When } from "../parts/controls.tsx";
import { Example } from "../parts/example.tsx";
import { actionsColumn, Badge, Card, Heading, List } from "../parts/layout.tsx";
import { client, go, save } from "../session.ts";
import { number, t } from "../words.ts";
import { Upload } from "./upload.tsx";

export function Corpus({ name }: { name: string }) {
  const corpus = useLoad(() => client.corpus(name));
  return (
    <When loaded={corpus}>
      {({ kind, total }) => (
        <>
          <Heading
            title={name}
            about={`${kind} · ${t(`${number(total)} examples`, `예제 ${number(total)}개`)}`}
          >
            <Action run={() => save(`${name}.jsonl`, client.exportCorpus(name))}>
              {t("Export", "내보내기")}
            </Action>
            <Delete
              name={name}
              run={() => client.delete("corpora", name).then(() => go("corpora"))}
            />
          </Heading>
          <Card title={t("Examples", "예제")}>
            <List<api.Example>
              fetchPage={(page) => client.examples(name, page)}
              id="id"
              version={total}
              columns={() => [
                [t("Id", "번호"), ({ id }) => id],
                [t("Example", "예제"), ({ example, split }) => (
                  <>
                    <Example example={example} />
                    {split !== "train" && <Badge word={split} />}
                  </>
                )],
                actionsColumn(({ id }) => (
                  <Delete
                    name={`${name} #${id}`}
                    run={() => client.deleteExample(name, id).then(corpus.reload)}
                  />
                )),
              ]}
            />
          </Card>
          <Upload corpus={name} onAdded={corpus.reload} />
        </>
      )}
    </When>
  );
}
