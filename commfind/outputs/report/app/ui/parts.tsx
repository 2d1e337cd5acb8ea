// The small parts that pages are made of.

import type { ComponentChildren } from "preact";
import { Fragment } from "preact";
import type { Maybe } from "../data/types.ts";
import { useParameter } from "../navigation/address.ts";
import { slug } from "./saving.ts";

interface HeadingProps {
  title: string;
  /** What the page is called in the names of its files and in its saved pictures. */
  name?: string;
  trail?: ComponentChildren[];
  children?: ComponentChildren;
}

export function Heading({ title, name, trail, children }: HeadingProps) {
  return (
    <div class="heading">
      {trail && (
        <nav class="trail" aria-label="Where this page lies">
          <Joined items={trail} separator=" › " />
        </nav>
      )}
      <h1 tabIndex={-1} data-name={name}>
        {title}
      </h1>
      {children && <p class="lede">{children}</p>}
    </div>
  );
}

export function Card({
  title,
  caption,
  children,
}: {
  title: string;
  caption?: ComponentChildren;
  children: ComponentChildren;
}) {
  return (
    <section class="card" id={slug(title)}>
      <h2>{title}</h2>
      {caption && <p class="fine">{caption}</p>}
      {children}
    </section>
  );
}

/** Those of the items that are there, with `separator` between them. */
export function Joined({ items, separator = " · " }: { items: ComponentChildren[]; separator?: string }) {
  return (
    <>
      {items.filter(Boolean).map((item, place) => (
        <Fragment key={place}>
          {place > 0 && separator}
          {item}
        </Fragment>
      ))}
    </>
  );
}

export const Badge = ({ text }: { text: string }) => <span class={`badge ${slug(text)}`}>{text}</span>;

/** An image prints in colour, where a background would not. */
export function Swatch({ colour }: { colour: string }) {
  return (
    <svg class="swatch" viewBox="0 0 2 2" aria-hidden="true">
      <circle cx="1" cy="1" r="1" fill={colour} />
    </svg>
  );
}

export interface Fact {
  name: string;
  value: ComponentChildren;
  meaning?: string;
  isWide?: boolean;
}

export function Facts({ facts }: { facts: Maybe<Fact | false>[] }) {
  return (
    <dl class="facts card">
      {facts.map(
        (fact) =>
          fact && (
            <div key={fact.name} class={fact.isWide ? "wide" : undefined}>
              <dt>{fact.name}</dt>
              <dd>
                <b>{fact.value}</b>
                {fact.meaning}
              </dd>
            </div>
          ),
      )}
    </dl>
  );
}

interface ChoiceProps<Option> {
  label: string;
  options: readonly Option[];
  value: Option;
  set: (value: Option) => void;
  text: (option: Option) => string;
}

/** A menu. It is left out where there is nothing to choose. */
export function Choice<Option extends string>({ label, options, value, set, text }: ChoiceProps<Option>) {
  if (options.length < 2) return null;
  return (
    <label class="choice">
      {label}
      <select name={slug(label)} value={value} onChange={(event) => set(event.currentTarget.value as Option)}>
        {options.map((option) => (
          <option key={option} value={option}>
            {text(option)}
          </option>
        ))}
      </select>
    </label>
  );
}

/** Content that opens on request. The address remembers whether it is open. */
export function Disclosure({
  name,
  summary,
  children,
}: {
  name: string;
  summary: string;
  children: ComponentChildren;
}) {
  const [isOpen, set] = useParameter(`${name}-open`);
  return (
    <div class="disclosure">
      <button type="button" class="link" aria-expanded={Boolean(isOpen)} onClick={() => set(isOpen ? "" : "1")}>
        {summary}
      </button>
      {isOpen && children}
    </div>
  );
}
