// Adds what the analysis missed, from the selected text.
import {toast} from '../lib/toast.js';
import {entityKinds, joints, ofRow, roles, techniques, valueKinds} from './choices.js';
import {change} from './edits.js';
import {among, pick, pickName} from './picker.js';
import {isKept, nameOf, passagesOf, rows, sortOf} from './rows.js';
import * as selection from './selection.js';
import * as text from './text.js';

const otherName = Symbol();

const quoted = words => `“${words.length > 70 ? words.slice(0, 70) + '…' : words}”`;

function add(selected, edit) {
  selection.clear();
  change({action: 'add', span: selected.span, ...edit});
}

async function addNamed(title, choices) {
  const selected = selection.selected();
  if (!selected) {
    selection.begin();
    return toast('Select its words with the arrow keys, and press the key again.');
  }
  const ask = (words, offered) => pick(`Add ${quoted(words)} ${title}`, among(offered));
  let choice = await ask(selected.words, [...choices, {label: 'Under another name…', hint: 'if these words are not the usual ones', value: otherName}]), name;
  if (choice === otherName) {
    name = await pickName(`Add ${quoted(selected.words)} under the name`, selected.words);
    choice = name && await ask(name, choices);
  }
  if (choice) add(selected, {...choice, name});
}

export const addEntity = () => addNamed('as', entityKinds);

export const addIndicator = () => addNamed('as a value', [
  ...roles.slice(0, 3).map(role => ({...role, value: {kind: 'observable', ...role.value}})), ...valueKinds,
]);

/** Returns the selection, or else the lit sentence. */
const passage = () => selection.selected() ?? {span: {start: text.here.start, end: text.here.end}, words: text.here.element.textContent};

export async function addTechnique() {
  const selected = passage(), known = [...rows.values()].filter(row => sortOf(row) === 'technique' && isKept(row));
  const choice = await pick('Add a technique', techniques(known), {placeholder: 'A technique’s name or id', note: `For ${quoted(selected.words)}`});
  if (choice) add(selected, choice);
}

export async function addRelation() {
  const selected = passage(), units = text.unitsIn(selected.span), note = `For ${quoted(selected.words)}`;
  const near = row => passagesOf(row).some(span => span.start < units.at(-1).end && units[0].start < span.end);
  const ends = [...rows.values()].filter(row => ['entity', 'observable', 'technique'].includes(sortOf(row)) && isKept(row))
    .map(row => ({...ofRow(row), hint: near(row) ? 'in this passage' : ''})).sort((a, b) => b.hint.length - a.hint.length);
  const first = await pick('Connect', among(ends), {note});
  const second = first && await pick(`Connect “${nameOf(first)}” with`, among(ends.filter(end => end.value !== first)), {note});
  const joint = second && await pick('How are they related?', joints(first.id, second.id), {note});
  if (joint) add(selected, joint);
}
