import type { api } from "../../../../library/client.ts";
import { worded } from "../faults.ts";
import { Message } from "../parts/controls.tsx";
import { Badge } from "../parts/layout.tsx";
import { linkTo } from "../session.ts";
import { number, t } from "../words.ts";

/** The gate ends a good verdict with the score, which has a place of its own. */
const SCORE = /; (no input is held out|\w+ is \S+ on \d+ held-out inputs).*/;

/** How a job ended, and the gate's verdict on its version. */
export function Outcome(
  { kind, status, model, version, promoted, reason, error, metrics }: api.Job,
) {
  if (error) {
    return (
      <p class="problem">
        <b>{t("It failed.", "실패했습니다.")}</b> <Message {...worded(error, "")} />
      </p>
    );
  }
  if (status !== "succeeded") {
    return (
      <p>
        <Badge word={status} />
      </p>
    );
  }
  if (kind === "derive") {
    const added = number(metrics.added ?? 0);
    return (
      <p class="notice">
        {t(`${added} examples were added.`, `예제 ${added}개를 추가했습니다.`)}{" "}
        <a href={linkTo("corpora", model)}>{t("See the corpus", "말뭉치 보기")}</a>
      </p>
    );
  }
  return version && (
    <p class="notice" data-word={promoted ? undefined : "paused"}>
      <b>
        <a href={linkTo("models", model)}>{model}@{version}</a> {promoted
          ? t("went live.", "버전을 서비스에 반영했습니다.")
          : t("was kept, but is not live.", "버전은 보관만 하고 반영하지 않았습니다.")}
      </b>{" "}
      {kind === "train" && <Message {...worded(reason!.replace(SCORE, ""), "")} />}
    </p>
  );
}
