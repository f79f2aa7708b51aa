// The panel under the list, which tells all of the selected finding.
import {all, one} from '../lib/dom.js';
import {nameOf, passagesOf, sortOf, stateNames} from './rows.js';

const panel = one('#inspector');

const sorts = {retype: ['entity', 'observable', 'technique', 'relation'], rename: ['entity', 'observable'], merge: ['entity'], split: ['entity']};

/** Tells whether a command can be given for a row. */
export const fits = (command, row) => Boolean(row) && (sorts[command]?.includes(sortOf(row)) ?? true);

export function inspect(row, passage, ticks) {
  const say = (selector, words) => one(selector, panel).textContent = words;
  const {note = '', method, profile} = row?.element.dataset ?? {}, count = row ? passagesOf(row).length : 0;
  for (const button of all('[data-do]', panel)) button.hidden = !fits(button.dataset.do, row) || ticks > 0 && button.dataset.do in sorts;
  for (const button of all('[data-do$=passage]', panel)) button.hidden = count < 2;
  Object.assign(one('.profile', panel), {hidden: !profile || ticks > 0, href: `/entities/${encodeURIComponent(profile)}`});
  say('.passage', count > 1 ? `${passage + 1} of ${count}` : '');
  if (ticks) {
    say('h2', `${ticks} ticked`);
    say('.note', 'A verdict is for all of them, and is undone as one.');
    say('.grounds', '');
  } else if (row) {
    say('h2', nameOf(row));
    say('.note', note);
    const origin = method === 'analyst' ? '' : ` · method: ${method}`;
    say('.grounds', stateNames[row.state] + (row.unsaved ? ', not saved yet' : '') + origin);
  } else {
    const list = one('.list:not([hidden])'), why = one('#filter').value ? 'Nothing in this list matches the filter.' : list.dataset.none;
    say('h2', 'Nothing is selected');
    say('.note', one('.finding:not([hidden])', list) ? 'Click a finding or a highlight, or press j.' : why);
    say('.grounds', '');
  }
  const accept = one('[data-do=accept]', panel);
  if (accept) accept.firstChild.data = row?.saved === 'aside' ? 'Restore' : 'Accept';
}
