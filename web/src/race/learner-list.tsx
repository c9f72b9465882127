import { algorithms } from 'atomsmith';

import { LearnerName } from '../charts/learners';

/** What each learner does, in the library's own words. */
export function LearnerList({ names }: { names: string[] }) {
  return (
    <dl class="learner-list">
      {algorithms
        .filter(({ name }) => names.includes(name))
        .map(({ name, summary }) => (
          <div key={name}>
            <dt>
              <LearnerName algorithm={name} />
            </dt>
            <dd>{summary}</dd>
          </div>
        ))}
    </dl>
  );
}
