// Makes steps of the review, and takes them back.
import {toast} from '../lib/toast.js';
import * as cursor from './cursor.js';
import {send} from './outbox.js';
import {paint} from './refresh.js';
import {revision} from './report.js';
import {isKept, labelOf, lists, passagesOf, rows, sortOf} from './rows.js';
import {recover} from './unsent.js';

// This page's steps that can be undone, and its undos that can be redone.
const stacks = {undo: [], redo: []};
const opened = revision();

function queue(step) {
  const ids = [...step.shows.keys()];
  step.before = new Map(ids.map(id => [id, rows.get(id)?.state]));
  step.repaint = () => {
    paint(ids);
    cursor.describe();
  };
  send(step);
  return step;
}

/** Sends the steps that an earlier page could not. */
export function resume() {
  if (recover().map(queue).length) toast('Saving the edits that were left when this report was last open.');
}

/** Returns what selects a step's finding once the page has it, unless the user has moved on. The text stays at a span that was added. */
function follower(added) {
  const moves = cursor.moves;
  return result => {
    const row = result.findings?.map(id => rows.get(id)).findLast(Boolean);
    if (!row || moves !== cursor.moves) return;
    const at = added ? passagesOf(row).findIndex(span => span.start < added.end && added.start < span.end) : -1;
    if (at >= 0) cursor.select(row, {at, scroll: false});
    else if (row !== cursor.current) cursor.select(row);
  };
}

function begin(step) {
  stacks.undo.push(queue(step));
  stacks.redo = [];
}

/** Returns the relations and steps that go when some rows are rejected. The page shows that at once, so that none is judged in vain. */
function dependents(some) {
  const ids = new Set(some.map(row => row.id)), techniques = new Set(some.filter(row => sortOf(row) === 'technique').map(labelOf));
  return [
    ...lists.get('relations').filter(row => row.element.dataset.ends.split(' ').some(id => ids.has(id))),
    ...lists.get('steps').filter(row => techniques.has(labelOf(row))),
  ].filter(isKept);
}

/** Gives rows a verdict, as one step, and moves on. */
export function judge(some, action, more = {}) {
  const shows = new Map(some.map(row => [row.id, action === 'reject' ? 'rejected' : 'accepted']));
  for (const row of action === 'reject' ? dependents(some) : []) shows.set(row.id, 'aside');
  const edits = some.map(row => ({action: action === 'accept' && row.saved === 'aside' ? 'restore' : action, finding: row.id, ...more}));
  if (!edits.length) return;
  begin({edits, shows});
  cursor.untick();
  cursor.advance();
  cursor.describe();
}

/** Makes any other edit. Its finding may get a new id, which the cursor follows. */
export function change(edit) {
  begin({edits: [edit], shows: new Map(edit.finding ? [[edit.finding, 'changed']] : []), settled: follower(edit.action === 'add' && edit.span)});
}

/** Undoes or redoes. Beyond this page's own steps, the server knows the user's earlier ones, and refuses those of another window since this opened. */
export function takeBack(action) {
  stacks[action] = stacks[action].filter(step => !step.refused);
  const target = stacks[action].pop(), shows = target?.before ?? new Map();
  const row = rows.get(shows.keys().next().value);
  if (row) cursor.select(row);
  stacks[action === 'undo' ? 'redo' : 'undo'].push(queue({edits: [{action}], target, shows, seen: target ? undefined : opened, settled: follower()}));
}
