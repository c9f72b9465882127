// How each learner looks, everywhere on the page.

import { algorithms } from 'atomsmith';

interface Look {
  title: string;
  colour: string;
  dashes?: string;
}

// Okabe and Ito's palette, lightened for the dark theme. Dashes part the curves that coincide. A
// block learner looks like the learner that it extends, unless that is a baseline in its race.
const styles: Record<string, Omit<Look, 'title'>> = {
  auto: { colour: 'var(--ink)' },
  pure: { colour: 'var(--vermilion)' },
  rls: { colour: 'var(--green)' },
  mod: { colour: 'var(--amber)' },
  ksvd: { colour: 'var(--blue)', dashes: '6 4' },
  'mod-cu': { colour: 'var(--pink)', dashes: '10 3' },
  'block-ksvd': { colour: 'var(--pink)', dashes: '10 3' },
  odl: { colour: 'var(--sky)' },
  dct: { colour: 'var(--grey)', dashes: '2 4' },
};
const spareColours = ['var(--indigo)', 'var(--olive)', 'var(--wine)'];

const styleOf = (name: string) => styles[name] ?? styles[name.replace(/^block-/, '')];
const unstyled = algorithms.map(({ name }) => name).filter((name) => !styleOf(name));

export function lookOf(name: string): Look {
  const title = algorithms.find((row) => row.name === name)?.title ?? name.toUpperCase();
  const spare = spareColours[unstyled.indexOf(name) % spareColours.length] ?? 'var(--grey)';
  return { title, ...(styleOf(name) ?? { colour: spare, dashes: '2 4' }) };
}

export const titlesOf = <Name extends string>(names: readonly Name[]) =>
  Object.fromEntries(names.map((name) => [name, lookOf(name).title])) as Record<Name, string>;

/** The learner's title, after a piece of its line. */
export function LearnerName({ algorithm }: { algorithm: string }) {
  const { title, colour, dashes } = lookOf(algorithm);
  return (
    <span class="learner-name">
      <svg width="18" height="8" aria-hidden="true">
        <path d="M1 4h16" stroke={colour} stroke-width="3" stroke-dasharray={dashes} />
      </svg>
      {title}
    </span>
  );
}
