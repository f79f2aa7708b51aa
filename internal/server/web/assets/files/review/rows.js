// The rows of findings, and the state that each shows: the server's, or else that of an edit on its way there.
import {all, one} from '../lib/dom.js';
import {span} from './report.js';

export const stateNames = {
  open: 'No verdict yet', accepted: 'Accepted', rejected: 'Rejected', changed: 'Corrected', added: 'Added', aside: 'Set aside',
};

/** Each row by its finding's id, and the rows of each list by the list's id. */
export const rows = new Map(), lists = new Map();

const adopted = new WeakMap();

function adopt(element, list) {
  if (!adopted.has(element)) adopted.set(element, {id: element.id, element, list, saved: element.dataset.state, hidden: false});
  return adopted.get(element);
}

export function show(row, state, unsaved) {
  if (row.state === state && row.unsaved === unsaved) return;
  Object.assign(row, {state, unsaved});
  row.element.dataset.state = state;
  row.element.classList.toggle('unsaved', unsaved);
  Object.assign(row.element.firstElementChild, {role: 'img', ariaLabel: stateNames[state] + (unsaved ? ', not saved yet' : '')});
}

/**
 * Gives a list the children of a fresh one. A run of rows whose key it has already stays as it is.
 * One that has changed is refilled: a new element would have a guessed height until it is drawn, and the list would jump.
 */
function merge(list, fresh) {
  const runs = all(':scope > .run', list), keys = new Set(all('.run', fresh).map(run => run.dataset.key));
  const known = new Map(runs.map(run => [run.dataset.key, run])), spare = runs.filter(run => !keys.has(run.dataset.key));
  function refilled(run) {
    const ids = new Set([...run.children].map(row => row.id)), at = spare.findIndex(old => [...old.children].some(row => ids.has(row.id)));
    if (at < 0) return run;
    const [old] = spare.splice(at, 1);
    old.replaceChildren(...run.children);
    old.dataset.key = run.dataset.key;
    return Object.assign(old, {ariaLabel: run.ariaLabel});
  }
  const wanted = [...fresh.children].map(child => known.get(child.dataset.key) ?? refilled(child)), stays = new Set(wanted);
  for (const child of [...list.children]) if (!stays.has(child)) child.remove();
  wanted.forEach((child, i) => list.children[i] === child || list.insertBefore(child, list.children[i] ?? null));
}

/** Takes the rows of a rendered page. */
export function read(page) {
  for (const fresh of all('.list', page)) {
    const list = document.getElementById(fresh.id);
    if (list !== fresh) merge(list, fresh);
    lists.set(list.id, all('.finding', list).map(element => adopt(element, list.id)));
  }
  rows.clear();
  for (const row of [...lists.values()].flat()) rows.set(row.id, row);
}

export const nameOf = row => one('.name', row.element).textContent;
export const labelOf = row => one('.label', row.element)?.textContent ?? 'Relation';
export const sortOf = row => row?.element.dataset.sort;
export const passagesOf = row => row.element.dataset.passages.split(' ').filter(Boolean).map(span);
export const isKept = row => row.state !== 'rejected' && row.state !== 'aside';
