// The rows of findings, and the state that each shows: the server's, or else that of an edit on its way there.
import {all, one} from '../lib/dom.js';
import {span} from './report.js';

export const stateNames = {
  open: 'No verdict yet', accepted: 'Accepted', rejected: 'Rejected', changed: 'Corrected', added: 'Added', aside: 'Set aside',
};

/** Each row by its finding's id, and the rows of each list by the list's id. */
export const rows = new Map(), lists = new Map();

function adopt(element, list) {
  const row = {id: element.id, element, list, markup: element.outerHTML, saved: element.dataset.state};
  show(row, row.saved, false);
  return row;
}

export function show(row, state, unsaved) {
  if (row.state === state && row.unsaved === unsaved) return;
  Object.assign(row, {state, unsaved});
  row.element.dataset.state = state;
  row.element.classList.toggle('unsaved', unsaved);
  Object.assign(row.element.firstElementChild, {role: 'img', ariaLabel: stateNames[state] + (unsaved ? ', not saved yet' : '')});
}

/** Takes the rows of a rendered page. Those that have not changed keep their elements. */
export function read(page) {
  for (const fresh of all('.list', page)) {
    const list = one(`#${fresh.id}`), elements = all('.finding', fresh), old = lists.get(list.id) ?? [];
    const groups = element => all('[role=group]', element).map(group => group.childElementCount + group.firstElementChild.textContent).join();
    const sameOrder = old.length > 0 && old.length === elements.length && old.every((row, i) => row.id === elements[i].id) && groups(list) === groups(fresh);
    if (list !== fresh && !sameOrder) list.replaceChildren(...fresh.childNodes);
    lists.set(list.id, elements.map((element, i) => {
      if (!sameOrder) return adopt(element, list.id);
      if (old[i].markup === element.outerHTML) return old[i];
      old[i].element.replaceWith(element);
      return adopt(element, list.id);
    }));
  }
  rows.clear();
  for (const row of [...lists.values()].flat()) rows.set(row.id, row);
}

export const nameOf = row => one('.name', row.element).textContent;
export const labelOf = row => one('.label', row.element)?.textContent ?? 'Relation';
export const sortOf = row => row?.element.dataset.sort;
export const passagesOf = row => row.element.dataset.passages.split(' ').filter(Boolean).map(span);
export const isKept = row => row.state !== 'rejected' && row.state !== 'aside';
