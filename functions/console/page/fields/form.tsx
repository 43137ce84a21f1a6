/** A form that calls the server, and shows each refusal at the field that it is about. */
import { type ComponentChildren, createContext } from "preact";
import { useContext, useEffect, useRef } from "preact/hooks";
import { type Fault, faultsOf, invalidControls, isOutage, Refusal } from "../faults.ts";
import { useWork } from "../hooks.ts";
import { Faults, Message, Problem } from "../parts/controls.tsx";

const Placed = createContext({ faults: [] as Fault[], forget() {} });

/** The nearest field at or above a pointer. */
function fieldFor(form: HTMLFormElement, pointer?: string) {
  return [...form.querySelectorAll<HTMLElement>("[data-pointer]")]
    .findLast(({ dataset }) => `${pointer}/`.startsWith(`${dataset.pointer}/`));
}

/** What a field needs to show its fault. Its element must carry `data-pointer`. */
export function useFault(pointer: string, id: string) {
  const { faults, forget } = useContext(Placed);
  const fault = faults.find((each) => each.pointer === pointer);
  const message = fault && (
    <p class="fault" role="alert" id={`${id}-fault`}>
      <Message {...fault} />
    </p>
  );
  return { message, forget };
}

interface FormProps {
  submit: string;
  onSubmit(): unknown;
  /** More buttons, beside the first. */
  also?: ComponentChildren;
  children?: ComponentChildren;
}

export function Form({ submit, onSubmit, also, children }: FormProps) {
  const form = useRef<HTMLFormElement>(null);
  const { start, forget, isBusy, error } = useWork(() => {
    const faults = invalidControls(form.current!);
    if (faults.length) throw new Refusal(faults);
    return onSubmit();
  });
  const { placed = [], unplaced = [] } = Object.groupBy(
    error && !isOutage(error) ? faultsOf(error) : [],
    ({ pointer }) => fieldFor(form.current!, pointer) ? "placed" : "unplaced",
  );
  const fields = placed.map(({ pointer }) => fieldFor(form.current!, pointer)!);
  useEffect(() => {
    for (const field of fields) field.closest("details")?.toggleAttribute("open", true);
    fields[0]?.querySelector<HTMLElement>("input, select, textarea")?.focus();
    fields[0]?.querySelector(".fault")?.scrollIntoView({ block: "center" });
  }, [error]);

  const faults = placed.map((fault, at) => ({ ...fault, pointer: fields[at].dataset.pointer }));
  return (
    <form ref={form} noValidate onSubmit={(event) => (event.preventDefault(), start())}>
      <Placed.Provider value={{ faults, forget }}>{children}</Placed.Provider>
      <div class="actions">
        <button type="submit" class="primary" aria-disabled={isBusy}>{submit}</button>
        {also}
      </div>
      {isOutage(error) ? <Problem error={error} /> : <Faults faults={unplaced} />}
    </form>
  );
}
