// Narrows the lists to the rows that match what is typed.
import {all, one} from '../lib/dom.js';
import {rows} from './rows.js';

// An address is found whether or not it is typed defanged.
const plain = text => text.toLowerCase().replaceAll(/[[\]]/g, '').replaceAll('hxxp', 'http');

function matches(row, term) {
  const bound = /^([<>])(\d+)%?$/.exec(term);
  if (!bound) return row.state === term || plain(row.element.textContent).includes(term);
  const chance = parseInt(one('.chance', row.element).textContent);
  return bound[1] === '<' ? chance < bound[2] : chance > bound[2];
}

export function applyFilter() {
  const terms = plain(one('#filter').value).split(/\s+/).filter(Boolean);
  for (const row of rows.values()) {
    const hidden = !terms.every(term => matches(row, term));
    if (row.hidden !== hidden) row.hidden = row.element.hidden = hidden;
  }
  // A heading shows if any of the runs after it does.
  let shows = false;
  for (const child of all('.list > *', one('#lists')).reverse()) {
    const isRun = child.matches('.run'), hidden = isRun ? !one('.finding:not([hidden])', child) : !shows;
    if (child.hidden !== hidden) child.hidden = hidden;
    shows = isRun && (shows || !hidden);
  }
}
