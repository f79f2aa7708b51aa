// Keeps the steps that the server does not have yet in the browser, so that they outlast a reload, a closed tab or a crash.
//
// A step that another window is still sending may be taken over too: by its key, the server makes it once.
import {one} from '../lib/dom.js';
import {apiPath} from './report.js';

// Whoever signs in next must not send these as their own.
const prefix = `${apiPath} ${JSON.stringify(one('.who').textContent)} `;

/** Notes all that a window has not saved. */
export function remember(window, steps) {
  const plain = ({key, seen, edits, shows, target}) => ({
    key, seen, edits, shows: [...shows], target: target && {key: target.key, revision: target.revision, refused: target.refused},
  });
  try {
    if (steps.length) localStorage.setItem(prefix + window, JSON.stringify(steps.map(plain)));
    else localStorage.removeItem(prefix + window);
  } catch {
    // A full store must not keep them from being sent. The page still warns before it is left.
  }
}

/** Takes over the steps that earlier pages have left. */
export function recover() {
  const steps = new Map(), idOf = ({key}) => `${key.window} ${key.number}`;
  for (const name of Object.keys(localStorage).filter(name => name.startsWith(prefix))) {
    for (const step of JSON.parse(localStorage.getItem(name)) ?? []) {
      const target = step.target && (steps.get(idOf(step.target)) ?? step.target);
      if (!steps.has(idOf(step))) steps.set(idOf(step), {...step, shows: new Map(step.shows), target});
    }
    localStorage.removeItem(name);
  }
  return [...steps.values()];
}
