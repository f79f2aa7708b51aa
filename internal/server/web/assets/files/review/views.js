// The tabs beside the text: flow, graph, matrix and history. The server draws each when it is shown or the report changes.
import {rendered} from '../lib/api.js';
import {all, one} from '../lib/dom.js';
import {complain} from '../lib/toast.js';
import * as cursor from './cursor.js';
import {pagePath} from './report.js';

const other = one('#view-other');
let requests = 0;

export let view = 'text';

export async function redraw() {
  const request = ++requests, margin = 32;
  if (view === 'text') return;
  try {
    const part = await rendered(`${pagePath}/parts/${view}?width=${other.clientWidth - margin}`);
    if (request !== requests) return;
    other.replaceChildren(...part.body.childNodes);
    other.dataset.shows = view;
  } catch (error) {
    complain(error);
  }
}

export function showView(name) {
  if (name === view) return;
  view = name;
  for (const tab of all('[data-view]')) tab.ariaSelected = tab.dataset.view === name;
  one('#view-text').hidden = one('.findings').hidden = name !== 'text';
  Object.assign(other, {hidden: name === 'text', ariaLabel: one(`[data-view=${name}]`).textContent}).replaceChildren();
  delete other.dataset.shows;
  if (name === 'text') cursor.focus();
  else other.focus();
  redraw();
}
