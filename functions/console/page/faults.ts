/** What went wrong, in the console's language, and at which field. */
import { type api, IeumError } from "../../../library/client.ts";
import { number, t, translated } from "./words.ts";

export interface Fault {
  /** A JSON pointer into the form's values. */
  pointer?: string;
  message: string;
  /** The server's own words, where they have no translation. */
  english?: string;
}

/** No answer came. */
export class Offline extends Error {}

/** A fault that the console found itself. */
export class Refusal extends Error {
  constructor(readonly faults: Fault[]) {
    super(faults[0].message);
  }
}

export const isOutage = (error: unknown): boolean =>
  error instanceof Offline || error instanceof IeumError && error.problem.code === "unavailable";

function fieldMessage(code: api.FieldError["code"], bound = 0): string {
  const limit = number(bound);
  return {
    required: t("This is needed.", "꼭 필요한 항목입니다."),
    blank: t("This cannot be blank.", "비워 둘 수 없습니다."),
    wrong_type: t("This is the wrong kind of value.", "값의 형식이 맞지 않습니다."),
    not_one_of: t("Choose one of those offered.", "목록에 있는 것을 고르세요."),
    too_small: t(`The least is ${limit}.`, `${limit} 이상이어야 합니다.`),
    too_big: t(`The most is ${limit}.`, `${limit} 이하여야 합니다.`),
    too_short: t(`Write at least ${limit} characters.`, `${limit}자 이상 쓰세요.`),
    too_long: t(`Write at most ${limit} characters.`, `${limit}자까지 쓸 수 있습니다.`),
    too_few: t(`Give at least ${limit}.`, `${limit}개 이상 필요합니다.`),
    too_many: t(`Give at most ${limit}.`, `${limit}개까지 쓸 수 있습니다.`),
    unknown_field: t("The server does not know this field.", "서버가 모르는 항목입니다."),
    invalid: t("This value cannot be used.", "이 값은 쓸 수 없습니다."),
  }[code];
}

const KOREAN_PROBLEMS: Record<api.Problem["code"], string> = {
  malformed: "요청을 읽을 수 없습니다.",
  unauthorized: "키가 맞지 않습니다.",
  forbidden: "이 키로는 할 수 없는 일입니다.",
  not_found: "찾는 대상이 없습니다.",
  conflict: "지금 상태에서는 할 수 없습니다.",
  too_large: "크기 한도를 넘었습니다.",
  invalid_input: "입력한 내용을 쓸 수 없습니다.",
  unreadable_file: "파일을 읽을 수 없습니다.",
  rate_limited: "사용량 한도를 넘었습니다. 잠시 뒤에 다시 하세요.",
  internal: "서버에 오류가 났습니다. 원인은 서버 로그에 있습니다.",
  unavailable: "지금은 서버가 요청을 처리할 수 없습니다.",
  disk_full: "디스크가 가득 찼습니다.",
};

/** A sentence of the server's. With no translation, `general` leads and the English follows. */
export function worded(english: string, general: string): Fault {
  const message = translated(english);
  return message ? { message } : { message: general, english };
}

export function faultsOf(error: unknown): Fault[] {
  if (error instanceof Refusal) return error.faults;
  if (error instanceof Offline) {
    return [{ message: t("The server does not answer.", "서버에 연결할 수 없습니다.") }];
  }
  if (!(error instanceof IeumError)) return [worded((error as Error).message, "실패했습니다.")];
  const { code, detail, errors } = error.problem;
  return errors?.map(({ pointer, code, detail, limit }) => {
    const message = fieldMessage(code, limit);
    return { pointer, ...code === "invalid" ? worded(detail, message) : { message } };
  }) ?? [worded(detail, KOREAN_PROBLEMS[code])];
}

/** The browser would word these in its own language, which need not be the console's. */
export function invalidControls(form: HTMLFormElement): Fault[] {
  return [...form.querySelectorAll<HTMLInputElement>(":is(input, select, textarea):invalid")]
    .map((control) => {
      const { validity, min, max } = control;
      const message = validity.customError
        ? control.validationMessage
        : validity.valueMissing
        ? fieldMessage("required")
        : validity.rangeUnderflow
        ? fieldMessage("too_small", Number(min))
        : validity.rangeOverflow
        ? fieldMessage("too_big", Number(max))
        : fieldMessage("wrong_type");
      return { pointer: control.closest<HTMLElement>("[data-pointer]")?.dataset.pointer, message };
    });
}
