import type { ComponentChildren } from 'preact';
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';

import type { NumberField } from '../state/fields';

/** A slider that is still moving starts no work. */
const SETTLE_MS = 150;

export function Group({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <section class="group">
      <h2>{title}</h2>
      {children}
    </section>
  );
}

interface NumberProps {
  label: string;
  symbol?: string;
  field: NumberField;
  value: number;
  slider?: boolean;
  onChange: (value: number) => void;
}

/** A number to type or to slide. */
export function NumberControl(props: NumberProps) {
  const { label, symbol, field, value, slider = true, onChange } = props;
  const id = useId();
  const [draft, setDraft] = useState(String(value));
  const parsed = field.parse(draft);

  // A value that comes back from here must not overwrite what has been typed since.
  const sent = useRef(value);
  useLayoutEffect(() => {
    if (value !== sent.current) setDraft(String(value));
    sent.current = value;
  }, [value]);

  useLayoutEffect(() => {
    if (parsed === undefined || parsed === sent.current) return;
    const timer = setTimeout(() => onChange((sent.current = parsed)), SETTLE_MS);
    return () => clearTimeout(timer);
  }, [parsed]);

  const shared = {
    min: field.min,
    max: field.max,
    step: field.step,
    onInput: (event: { currentTarget: HTMLInputElement }) => setDraft(event.currentTarget.value),
  };
  return (
    <div class="number-control">
      <label id={`${id}-label`} for={id}>
        {label} {symbol && <var>{symbol}</var>}
      </label>
      <input
        {...shared}
        id={id}
        type="number"
        value={draft}
        aria-invalid={parsed === undefined}
        onBlur={() => setDraft(String(parsed ?? value))}
      />
      {slider && (
        <input {...shared} type="range" value={parsed ?? value} aria-labelledby={`${id}-label`} />
      )}
      {parsed === undefined && <small role="alert">Must be {field.rule}.</small>}
    </div>
  );
}

interface ChoiceProps<T extends string> {
  label: string;
  /** Each value's title. */
  choices: Partial<Record<T, string>>;
  value: T;
  onChange: (value: T) => void;
}

/** A row of radio buttons that looks like one switch. */
export function Segments<T extends string>({ label, choices, value, onChange }: ChoiceProps<T>) {
  const name = useId();
  return (
    <div class="segments" role="radiogroup" aria-label={label}>
      {keysOf(choices).map((choice) => (
        <label key={choice}>
          <input
            type="radio"
            name={name}
            checked={choice === value}
            onChange={() => onChange(choice)}
          />
          {choices[choice]}
        </label>
      ))}
    </div>
  );
}

export function Select({ label, choices, value, onChange }: ChoiceProps<string>) {
  return (
    <select aria-label={label} value={value} onChange={(e) => onChange(e.currentTarget.value)}>
      {Object.entries(choices).map(([choice, title]) => (
        <option key={choice} value={choice}>
          {title}
        </option>
      ))}
    </select>
  );
}

export const keysOf = <T extends string>(record: Partial<Record<T, unknown>>): T[] =>
  Object.keys(record) as T[];
