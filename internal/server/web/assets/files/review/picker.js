// One dialog for every choice: type to narrow the list, and press Enter.
import {make, one} from '../lib/dom.js';
import {holding} from './keyboard.js';

const dialog = one('#picker'), mostShown = 60;
let asking, choices = [], index = 0, latest;

/** Returns a source of choices for a fixed list. Those whose labels start with the typed words come first. */
export const among = list => typed => {
  const words = typed.toLowerCase().split(/\s+/);
  const starts = choice => choice.label.toLowerCase().startsWith(words[0]);
  return list.filter(choice => words.every(word => `${choice.label} ${choice.badge ?? ''}`.toLowerCase().includes(word)))
    .sort((a, b) => starts(b) - starts(a));
};

function point(at) {
  const options = one('#choices').children;
  options[index]?.setAttribute('aria-selected', false);
  index = at;
  options[index]?.setAttribute('aria-selected', true);
  options[index]?.scrollIntoView({block: 'nearest'});
  one('input', dialog).ariaActiveDescendantElement = options[index] ?? null;
}

function option(choice, at) {
  const badge = make('span', {className: 'badge', hidden: !choice.badge}, choice.badge ?? '');
  if (choice.kind) badge.dataset.kind = choice.kind;
  const onclick = () => finish(choices[at].value);
  return make('div', {role: 'option', onclick}, badge, make('span', {className: 'grow'}, choice.label), make('small', {}, choice.hint ?? ''));
}

function list(found, note) {
  choices = found.slice(0, mostShown);
  one('#choices').replaceChildren(...choices.map(option));
  one('#choices').hidden = !choices.length;
  one('#choices + small').textContent = note;
  point(0);
}

function search() {
  const {source, note} = asking, found = source(one('input', dialog).value.trim());
  const show = all => list(all, all.length ? note : 'Nothing matches.');
  if (Array.isArray(found)) {
    latest = null;
    return show(found);
  }
  const mine = latest = found.then(all => mine === latest && show(all), error => mine === latest && list([], error.message));
}

function finish(value) {
  const {resolve} = asking;
  asking = latest = null;
  dialog.close();
  list([], '');
  resolve(value);
}

/** Asks for a choice, and gives its value, or undefined. The source maps typed text to choices, or to a promise of them. */
export function pick(title, source, {typed = '', placeholder = 'Type to narrow the list', note = ''} = {}) {
  return new Promise(resolve => {
    asking = {source, note, resolve};
    one('h2', dialog).textContent = title;
    list([], note);
    dialog.showModal();
    Object.assign(one('input', dialog), {value: typed, placeholder}).select();
    search();
  });
}

/** Asks for a name, starting from one. */
export const pickName = (title, typed) => pick(title, name => name ? [{label: name, value: name}] : [], {typed, placeholder: 'The name'});

dialog?.addEventListener('input', search);
dialog?.addEventListener('close', () => asking && !dialog.open && finish());
dialog?.addEventListener('keydown', async event => {
  const step = {ArrowDown: 1, ArrowUp: -1}[event.key];
  if (event.isComposing || !step && event.key !== 'Enter' || event.target.matches('button')) return;
  event.preventDefault();
  event.stopPropagation();
  if (latest) await holding(latest);
  if (!asking || !choices.length) return;
  if (step) point((index + step + choices.length) % choices.length);
  else finish(choices[index].value);
});
