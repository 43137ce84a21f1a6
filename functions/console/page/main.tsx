/** The frame of the console: signing in, the menu, and which view the address names. */
import { type FunctionComponent, render } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Fields } from "./fields/fields.tsx";
import { Form } from "./fields/form.tsx";
import type { Values } from "./fields/schemas.ts";
import { useLoad } from "./hooks.ts";
import { When } from "./parts/controls.tsx";
import { Playground } from "./playground/playground.tsx";
import { Reference } from "./reference/reference.tsx";
import { linkTo, resume, role, signIn, signOut, storedKey } from "./session.ts";
import { Corpora } from "./corpus/corpora.tsx";
import { Corpus } from "./corpus/corpus.tsx";
import { Job } from "./views/job.tsx";
import { Jobs } from "./views/jobs.tsx";
import { Keys } from "./views/keys.tsx";
import { Model } from "./views/model.tsx";
import { Models } from "./views/models.tsx";
import { Schedules } from "./views/schedules.tsx";
import { Selector } from "./views/selector.tsx";
import { language, switchLanguage, t } from "./words.ts";

interface Section {
  path: string;
  title: string;
  All: FunctionComponent<{ name?: string }>;
  One?: FunctionComponent<{ name: string }>;
  forGuests?: boolean;
}

const sections = (): Section[] => [
  {
    path: "play",
    title: t("Playground", "체험"),
    All: Playground,
    One: Playground,
    forGuests: true,
  },
  { path: "corpora", title: t("Corpora", "말뭉치"), All: Corpora, One: Corpus },
  { path: "jobs", title: t("Training", "학습"), All: Jobs, One: Job },
  { path: "models", title: t("Models", "모델"), All: Models, One: Model },
  { path: "schedules", title: t("Schedules", "예약"), All: Schedules },
  { path: "selector", title: t("Selector", "선별기"), All: Selector },
  { path: "keys", title: t("Keys", "키"), All: Keys },
  { path: "api", title: "API", All: Reference, forGuests: true },
];

function SignIn() {
  const [values, setValues] = useState<Values>({});
  const key = { type: "string", format: "password", title: t("Key", "키") };
  // A header can hold nothing else.
  const submit = () => signIn(`${values.key}`.trim().replaceAll(/[^!-~]/g, "?")).then(draw);
  return (
    <section class="card sign-in">
      <h1>{t("Sign in", "로그인")}</h1>
      <p class="hint">
        {t(
          "Paste the admin key that the first start printed. It stays in this tab.",
          "처음 시작할 때 출력된 관리자 키를 붙여 넣으세요. 키는 이 탭에만 보관됩니다.",
        )}
      </p>
      <Form submit={t("Sign in", "로그인")} onSubmit={submit}>
        <Fields
          schema={{ properties: { key }, required: ["key"] }}
          value={values}
          onChange={setValues}
        />
      </Form>
    </section>
  );
}

/** After a reload, until the server has accepted or refused the stored key. */
function Resuming() {
  return <When loaded={useLoad(() => resume().then(draw))}>{() => null}</When>;
}

function Console({ address }: { address: string }) {
  // Unlike decodeURIComponent, this does not throw on a mistyped address.
  const [, path, name] = new URLSearchParams(`at=${address}`).get("at")!.split("/");
  const shown = sections().filter(({ forGuests }) => role === "admin" || role && forGuests);
  const section = shown.find((each) => each.path === path) ?? shown.at(0);
  const main = useRef<HTMLElement>(null);
  useEffect(() => {
    document.documentElement.lang = language;
    document.title = section ? `${section.title} · Ieum` : "Ieum";
  });
  // As after loading a page, so that keyboards and screen readers start at the new view.
  useEffect(() => {
    main.current!.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [address, role]);

  const andDraw = (change: () => void) => () => (change(), draw());
  return (
    <>
      <header>
        <a class="brand" href={linkTo("play")}>
          <img src="assets/icon.svg" alt="" width="28" height="28" />
          Ieum <small lang="ko">이음</small>
        </a>
        <nav aria-label={t("Sections", "메뉴")}>
          {shown.map((each) => (
            <a key={each.path} href={linkTo(each.path)} aria-current={each === section && "page"}>
              {each.title}
            </a>
          ))}
        </nav>
        <div class="account">
          <button type="button" lang={t("ko", "en")} onClick={andDraw(switchLanguage)}>
            {t("한국어", "English")}
          </button>
          {storedKey() && (
            <button type="button" onClick={andDraw(signOut)}>{t("Sign out", "로그아웃")}</button>
          )}
        </div>
      </header>
      <main ref={main} tabIndex={-1}>
        {!section
          ? storedKey() ? <Resuming /> : <SignIn />
          : name && section.One
          ? <section.One key={name} name={name} />
          : <section.All />}
      </main>
    </>
  );
}

function draw(): void {
  render(<Console address={location.hash} />, document.body);
}

document.body.replaceChildren();
addEventListener("hashchange", draw);
draw();
