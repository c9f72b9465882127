/** A setting: its default, and how to read it from text. */
export interface Field<T> {
  initial: T;
  /** Completes "must be …". */
  rule: string;
  parse(text: string): T | undefined;
}

export interface NumberField extends Field<number> {
  min: number;
  max: number;
  step: number;
}

export function numberField(initial: number, min: number, max: number, step = 1): NumberField {
  const whole = Number.isInteger(step);
  return {
    initial,
    min,
    max,
    step,
    rule: `${whole ? 'a whole number' : 'a number'} from ${min} to ${max}`,
    parse(text) {
      const value = text.trim() === '' ? NaN : Number(text);
      const valid = value >= min && value <= max && (!whole || Number.isInteger(value));
      return valid ? value : undefined;
    },
  };
}

export const seedField = numberField(0, 0, 2 ** 32 - 1);

export function choiceField<const T extends string>(initial: T, choices: readonly T[]): Field<T> {
  return {
    initial,
    rule: `one of ${choices.join(', ')}`,
    parse: (text) => choices.find((choice) => choice === text),
  };
}

/** One or more of the choices, kept in their order. */
export function listField(initial: string[], choices: string[]): Field<string[]> {
  const ordered = (names: string[]) => choices.filter((choice) => names.includes(choice));
  return {
    initial: ordered(initial),
    rule: `a list from ${choices.join(', ')}`,
    parse(text) {
      const names = text.split(',');
      return names.every((name) => choices.includes(name)) ? ordered(names) : undefined;
    },
  };
}

export type ValuesOf<Fields extends Record<string, Field<unknown>>> = {
  [Name in keyof Fields]: Fields[Name]['initial'];
};
