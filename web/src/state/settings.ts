import type { Field, ValuesOf } from './fields';
import { currentRoute, replaceRoute, useRoute } from './route';

type FieldTable = Record<string, Field<unknown>>;

export interface Settings<Fields extends FieldTable, Values = ValuesOf<Fields>> {
  values: Values;
  /** What was wrong with the address, a sentence each. */
  problems: string[];
  set: (changes: Partial<Values>) => void;
  /** Returns every setting but these to its default. */
  reset: (changes?: Partial<Values>) => void;
  /** The properties that tie a control to a setting. */
  bind: <Name extends keyof Fields>(name: Name) => Binding<Fields[Name]>;
}

interface Binding<Bound extends Field<unknown>> {
  field: Bound;
  value: Bound['initial'];
  onChange: (value: Bound['initial']) => void;
}

function read<Fields extends FieldTable>(fields: Fields, query: string) {
  const table = new Map(Object.entries(fields));
  const values = Object.fromEntries([...table].map(([name, field]) => [name, field.initial]));
  const problems: string[] = [];
  for (const [name, text] of new URLSearchParams(query)) {
    const field = table.get(name);
    const value = field?.parse(text);
    if (!field) problems.push(`“${name}” is not a setting of this view.`);
    else if (value === undefined) problems.push(`“${name}” must be ${field.rule}, not “${text}”.`);
    else values[name] = value;
  }
  return { values: values as ValuesOf<Fields>, problems };
}

function write(fields: FieldTable, values: object): string {
  return Object.entries(values)
    .filter(([name, value]) => String(value) !== String(fields[name]?.initial))
    .map(([name, value]) => `${name}=${String(value)}`)
    .join('&');
}

/** A view's settings. The address is their only store, and holds those that are not defaults. */
export function useSettings<Fields extends FieldTable>(
  view: string,
  fields: Fields,
): Settings<Fields> {
  const { values, problems } = read(fields, useRoute().query);
  const reset = (changes: object = {}) => replaceRoute({ view, query: write(fields, changes) });
  // Read afresh, since two changes can come before the next render.
  const set = (changes: object) =>
    reset({ ...read(fields, currentRoute().query).values, ...changes });
  return {
    values,
    problems,
    set,
    reset,
    bind: (name) => ({
      field: fields[name],
      value: values[name],
      onChange: (value) => set({ [name]: value }),
    }),
  };
}
