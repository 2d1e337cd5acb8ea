// The address holds the whole view, as in #/topics?topics-sort=-growth, so a reload or a copy of it shows the same.

import { useLayoutEffect, useReducer } from "preact/hooks";

const listeners = new Set<(key: string) => void>();

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

export function address() {
  const [, path = "", query = ""] = location.hash.match(/^#\/?([^?]*)\??(.*)$/) ?? [];
  const [section, ...rest] = path.split("/");
  return { path, section, id: decoded(rest.join("/")), parameters: new URLSearchParams(query) };
}

export function href(section: string, id?: string | number, parameters?: Record<string, string>): string {
  const path = id === undefined ? section : `${section}/${encodeURIComponent(id)}`;
  return `#/${path}${parameters ? `?${new URLSearchParams(parameters)}` : ""}`;
}

export const parameter = (key: string) => address().parameters.get(key) ?? "";

/** This changes the present entry of the history, so that Back leads to the page before. */
export function setParameter(key: string, value: string) {
  const { path, parameters } = address();
  if (value) parameters.set(key, value);
  else parameters.delete(key);
  history.replaceState(history.state, "", `#/${path}${parameters.size ? `?${parameters}` : ""}`);
  for (const listener of listeners) listener(key);
}

/** State that lives in the address. The `usual` value is left out of it. */
export function useParameter(key: string, usual = ""): [string, (value: string) => void] {
  const [, refresh] = useReducer<number, void>((count) => count + 1, 0);
  useLayoutEffect(() => {
    const listener = (changed: string) => changed === key && refresh();
    listeners.add(listener);
    return () => void listeners.delete(listener);
  }, [key]);
  return [parameter(key) || usual, (value) => setParameter(key, value === usual ? "" : value)];
}

/** The same for one of a few `options`, of which the first is the usual one. */
export function useOption<Option extends string>(key: string, options: readonly Option[], usual = options[0]) {
  const [value, set] = useParameter(key, usual);
  return [options.find((option) => option === value) ?? usual, set as (value: Option) => void] as const;
}
