import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { isOutage } from "./faults.ts";

const POLL_MS = 1_000;

export interface Loaded<Value> {
  value?: Value;
  error?: unknown;
  reload(): void;
}

/** Loads again when `inputs` change, and every second in an outage or while `isLive` says so. */
export function useLoad<Value>(
  load: () => Promise<Value>,
  inputs: unknown[] = [],
  isLive?: (value: Value) => boolean,
): Loaded<Value> {
  const [state, setState] = useState<{ value?: Value; error?: unknown }>({});
  const [round, setRound] = useState(0);
  const reload = () => setRound((round) => round + 1);
  useEffect(() => {
    let [isCurrent, timer] = [true, 0];
    const settle = (next: typeof state, goesOn?: boolean) => {
      if (!isCurrent) return;
      setState(next);
      if (goesOn) timer = setTimeout(reload, POLL_MS);
    };
    load().then(
      (value) => settle({ value }, isLive?.(value)),
      (error) =>
        settle({ value: isOutage(error) ? state.value : undefined, error }, isOutage(error)),
    );
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [...inputs, round]);
  return { ...state, reload };
}

/** Work that someone starts. It cannot be started again while it is under way. */
export function useWork(work: () => unknown) {
  const [state, setState] = useState<{ isBusy?: boolean; error?: unknown }>({});
  const start = async () => {
    if (state.isBusy) return;
    setState({ isBusy: true });
    try {
      await work();
      setState({});
    } catch (error) {
      setState({ error });
    }
  };
  return { ...state, start, forget: () => state.error ? setState({}) : undefined };
}

/** By name, what was typed and shown in each view. Signing out clears it. */
export const drafts = new Map<string, unknown>();

/** State that outlasts its view, so that changing tab or going back loses nothing. */
export function useDraft<Value>(name: string, initial: Value): [Value, (value: Value) => void] {
  const [, redraw] = useState({});
  if (!drafts.has(name)) drafts.set(name, initial);
  return [drafts.get(name) as Value, (value) => (drafts.set(name, value), redraw({}))];
}

export function useWidth() {
  const ref = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) => setWidth(contentRect.width));
    observer.observe(ref.current!);
    return () => observer.disconnect();
  }, []);
  return { ref, width };
}

/** A ref for what appears in answer to a click, which on a phone may be out of sight. */
export const reveal = (element: Element | null) => element?.scrollIntoView({ block: "nearest" });
