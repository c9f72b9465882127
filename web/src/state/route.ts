// The address is `#/view?name=value`. A fragment needs nothing of the server, in any folder.

import { useLayoutEffect, useState } from 'preact/hooks';

export interface Route {
  view: string;
  query: string;
}

const lastQueries = new Map<string, string>();

export function currentRoute(): Route {
  const [view = '', ...query] = location.hash.replace(/^#\/?/, '').split('?');
  const route = { view, query: query.join('?') };
  lastQueries.set(route.view, route.query);
  return route;
}

/** The address of a view, with the settings that it had last. */
export function linkTo(view: string, query = lastQueries.get(view)): string {
  return query ? `#/${view}?${query}` : `#/${view}`;
}

/** Changes the address without adding to the history, so that Back leaves the view. */
export function replaceRoute({ view, query }: Route): void {
  location.replace(linkTo(view, query));
}

export function useRoute(): Route {
  const [, setHash] = useState(location.hash);
  useLayoutEffect(() => {
    const follow = () => setHash(location.hash);
    addEventListener('hashchange', follow);
    return () => removeEventListener('hashchange', follow);
  }, []);
  return currentRoute();
}
