import type { ComponentChildren } from 'preact';

import { CodeSample } from './code-sample';
import { Notice } from './notice';
import type { Paper } from './papers';

/** What a view says about itself. */
export interface Story {
  title: string;
  lede: ComponentChildren;
  illustration?: ComponentChildren;
  explanation: ComponentChildren;
  papers: Paper[];
}

interface Props {
  story: Story;
  /** What was wrong with the address. */
  problems: string[];
  controls?: ComponentChildren;
  code: string;
  children: ComponentChildren;
}

/** The frame of every view: an introduction, a stage with its controls, and the background. */
export function Page({ story, problems, controls, code, children }: Props) {
  return (
    <>
      <Notice>
        {problems.length > 0 && `Part of this address was ignored: ${problems.join(' ')}`}
      </Notice>
      <div class="introduction">
        <div>
          <h1>{story.title}</h1>
          <p>{story.lede}</p>
        </div>
        {story.illustration}
      </div>
      <div class="workbench">
        <div class="stage">{children}</div>
        {controls && (
          <section class="controls" aria-label="Settings">
            {controls}
          </section>
        )}
      </div>
      <div class="background">
        <section>
          <h2>How it works</h2>
          {story.explanation}
          <h3>Papers</h3>
          <ul class="papers">
            {story.papers.map(({ authors, title }) => (
              <li key={title}>
                {authors}, <cite>{title}</cite>
              </li>
            ))}
          </ul>
        </section>
        <CodeSample code={code} />
      </div>
    </>
  );
}
