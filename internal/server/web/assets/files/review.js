// The review page: starts it, and leads keys and clicks to its modules.
import {all, on, one, typing} from './lib/dom.js';
import {toast} from './lib/toast.js';
import {applies, perform} from './review/commands.js';
import * as cursor from './review/cursor.js';
import {resume} from './review/edits.js';
import {applyFilter} from './review/filter.js';
import {run} from './review/outbox.js';
import {paint} from './review/refresh.js';
import {span} from './review/report.js';
import {lists, passagesOf, read, rows} from './review/rows.js';
import * as selection from './review/selection.js';
import * as text from './review/text.js';
import {showView} from './review/views.js';

const keys = new Map(all('[data-keys]').flatMap(({dataset}) => dataset.keys.split(' ').map(key => [key, dataset.command])));

// A key that is held down may move, but gives no verdict on what nobody has read.
const repeats = command => /^(next|previous|scroll|tick$)/.test(command);

// Only Shift makes a capital: with Caps Lock, a would accept the whole list.
function keyOf({key, shiftKey}) {
  if (/^[a-z]$/i.test(key)) return shiftKey ? key.toUpperCase() : key.toLowerCase();
  return key === ' ' ? 'Space' : key;
}

document.addEventListener('keydown', event => {
  if (event.defaultPrevented || typing(event) || one('.menu[open]') || event.altKey && !event.getModifierState('AltGraph') && /^(\w|Arrow.*)$/.test(event.key)) return;
  const control = (event.ctrlKey || event.metaKey) && !event.altKey, key = keyOf(event);
  if (!control && applies('select') && selection.steer(event)) return event.preventDefault();
  const command = keys.get(control ? `Ctrl+${key === 'Z' ? 'y' : key}` : key);
  if (!command || !applies(command) || key === 'Space' && event.target.matches('button, summary')) return;
  event.preventDefault();
  if (!event.repeat || repeats(command)) perform(command, {key});
});

// A button must not take the selection or the list's focus.
on('mousedown', '[data-do], [data-section]', (_, event) => event.preventDefault());
on('click', '[data-do]', button => perform(button.dataset.do, {button}));
on('click', '[data-view]', tab => showView(tab.dataset.view));
on('click', '[data-section]', tab => cursor.selectList(tab.dataset.section));

on('click', '.finding', (element, event) => {
  const row = rows.get(element.id), shown = cursor.visible(), ends = [shown.indexOf(cursor.current), shown.indexOf(row)];
  if (keys.has('Space') && event.shiftKey) cursor.tick(shown.slice(Math.min(...ends), Math.max(...ends) + 1));
  else if (keys.has('Space') && (event.ctrlKey || event.metaKey)) cursor.tick([row]);
  selection.clear();
  cursor.select(row);
});

function bringUp(row, options) {
  if (row.hidden) {
    one('#filter').value = '';
    applyFilter();
  }
  cursor.select(row, options);
}

// A click on a highlight or a sentence selects a finding that rests on it, and further clicks the others.
on('click', '#text .s, #text .tag', (element, event) => {
  if (!getSelection().isCollapsed) return;
  let sentence = element;
  while (!sentence.matches('.s')) sentence = sentence.previousElementSibling;
  const {start, end} = span(sentence.dataset.at), place = row => passagesOf(row).findIndex(p => p.start < end && start < p.end);
  const named = event.target.closest('[data-for]')?.dataset.for.split(' ');
  const owners = named?.map(id => rows.get(id)) ?? lists.get('techniques').filter(row => place(row) >= 0);
  const row = owners[(owners.indexOf(cursor.current) + 1) % owners.length];
  if (row) bringUp(row, {at: Math.max(place(row), 0), scroll: false});
  else text.light({start, end}, null, false);
});

on('click', '#view-other a', (link, event) => {
  event.preventDefault();
  const row = rows.get(decodeURIComponent(link.getAttribute('href').slice(1)));
  if (!row) return toast('A later edit has replaced that finding.');
  showView('text');
  bringUp(row);
});

on('input', '#filter', () => cursor.keep(applyFilter));
on('keydown', '#filter', (_, event) => {
  if (event.key !== 'Enter' && event.key !== 'ArrowDown' && (event.key !== 'Escape' || event.target.value)) return;
  event.preventDefault();
  if (!cursor.current) cursor.selectList([...lists.keys()].find(id => cursor.visible(id).length) ?? 'entities');
  cursor.focus();
});

function openAt(at) {
  if (at === 'lost') return toast('The cited passage is not in the text as it is now read.');
  // No verdict must fall on a finding whose evidence is elsewhere.
  cursor.select(null);
  for (const element of text.light(span(at), null, true)) element.classList.add('cited');
}

read(document);
text.read();
paint([...rows.keys()]);
cursor.selectList('entities');
resume();
cursor.selectList([...lists.keys()].find(id => lists.get(id).some(row => row.state === 'open')) ?? 'entities');
cursor.focus();
if (one('#review').dataset.at) openAt(one('#review').dataset.at);
run();
