// Which list is open, which finding is selected, and which are ticked.
import {all, one} from '../lib/dom.js';
import {toast} from '../lib/toast.js';
import {inspect} from './inspector.js';
import {lists, passagesOf, rows} from './rows.js';
import * as text from './text.js';

export let current = null, passage = 0;

/** Counts the user's moves, so that a late answer from the server moves nothing under their hands. */
export let moves = 0;

const ticked = new Set(), tabs = all('[data-section]'), panels = all('.list');
let open = 'entities';

export const visible = (list = open) => lists.get(list).filter(row => !row.hidden);

/** Returns the rows that a verdict is for: the ticked ones that show, or else the selected one. */
export function chosen() {
  const marked = visible().filter(row => ticked.has(row.id));
  return marked.length ? marked : [current].filter(Boolean);
}

export function focus() {
  one(`#${open}`).focus({preventScroll: true});
}

function openList(id) {
  if (id !== open) untick();
  open = id;
  const hadFocus = document.activeElement?.matches('.list');
  for (const list of panels) list.toggleAttribute('hidden', list.id !== id);
  for (const tab of tabs) tab.ariaSelected = tab.dataset.section === id;
  if (hadFocus) focus();
}

function place(row, scroll) {
  const previous = current;
  current = row ?? null;
  for (const each of [previous, current].filter(Boolean)) mark(each);
  openList(row?.list ?? open);
  one(`#${open}`).ariaActiveDescendantElement = row?.element ?? null;
  text.light(row && passagesOf(row)[passage], row, scroll);
  describe();
}

function mark(row) {
  row.element.classList.toggle('current', row === current);
  row.element.classList.toggle('ticked', ticked.has(row.id));
  row.element.ariaSelected = row === current || ticked.has(row.id);
}

/** Brings the inspector and the lists' counts up to date. */
export function describe() {
  inspect(current, passage, visible().filter(row => ticked.has(row.id)).length);
  for (const tab of tabs) {
    const shown = visible(tab.dataset.section), judged = shown.filter(row => row.state !== 'open' && row.state !== 'aside').length;
    const done = judged > 0 && judged === shown.length;
    const textContent = done ? `✓ ${judged}` : judged ? `${judged}/${shown.length}` : shown.length;
    Object.assign(one('.tally', tab), {textContent}).classList.toggle('done', done);
  }
}

export function select(row, {at = 0, scroll = true} = {}) {
  moves++;
  passage = at;
  place(row, scroll);
  row?.element.scrollIntoView({block: 'nearest'});
}

export function selectList(id) {
  openList(id);
  select(visible().find(row => row.state === 'open') ?? visible()[0]);
}

export function stepList(by) {
  const ids = [...lists.keys()];
  selectList(ids.at((ids.indexOf(open) + by) % ids.length));
}

export function step(by) {
  const shown = visible();
  select(shown[shown.indexOf(current) + by] ?? current ?? shown[0]);
}

export function stepPassage(by) {
  const count = current ? passagesOf(current).length : 0;
  if (count) select(current, {at: (passage + by + count) % count});
}

/** Moves to the next finding without a verdict. Only an unfiltered list leads on to the others. */
export function advance() {
  if (open === 'aside') return step(1);
  const filtered = one('#filter').value.trim() !== '';
  const shown = (filtered ? [open] : [...lists.keys()]).flatMap(id => visible(id)), from = shown.indexOf(current) + 1;
  const next = [...shown.slice(from), ...shown.slice(0, from)].find(row => row.state === 'open');
  if (next) select(next);
  else if (!filtered) toast('Every finding has a verdict.');
}

/** Ticks rows, or takes their ticks away if all have one. */
export function tick(some) {
  const undo = some.every(row => ticked.has(row.id));
  for (const row of some) {
    ticked[undo ? 'delete' : 'add'](row.id);
    mark(row);
  }
  describe();
}

export function untick() {
  const some = [...ticked].map(id => rows.get(id)).filter(Boolean);
  ticked.clear();
  some.forEach(mark);
}

/** Runs a change to the rows. If the selected one leaves its list, the cursor goes to its nearest neighbour that stays. */
export function keep(change) {
  const before = visible(), from = Math.max(before.indexOf(current), 0), top = current?.element.getBoundingClientRect().top;
  change();
  if (!current && before.length && !one('#filter').value) return describe();
  const stays = row => row?.list === open && !row.hidden;
  const next = [...before.slice(from), ...before.slice(0, from).reverse()].map(row => rows.get(row.id)).find(stays) ?? visible()[0];
  const moved = next?.id !== current?.id;
  passage = moved || !next ? 0 : Math.max(Math.min(passage, passagesOf(next).length - 1), 0);
  for (const id of ticked) if (rows.has(id)) mark(rows.get(id));
  place(next, moved);
  // Rows may have come or gone above it.
  if (next && top) one(`#${open}`).scrollTop += next.element.getBoundingClientRect().top - top;
}
