// The corrections of a finding that need a choice first.
import {toast} from '../lib/toast.js';
import {entityKinds, joints, ofRow, roles, techniques, valueKinds} from './choices.js';
import * as cursor from './cursor.js';
import {change, judge} from './edits.js';
import {among, pick, pickName} from './picker.js';
import {isKept, nameOf, passagesOf, rows, sortOf} from './rows.js';

const namesOf = row => JSON.parse(row.element.dataset.names ?? '[]');

export async function retype(row) {
  const source = {
    entity: () => among(entityKinds.filter(choice => choice.value.kind !== row.element.dataset.kind)),
    observable: () => among([...roles, ...valueKinds]),
    technique: () => techniques(),
    relation: () => joints(...row.element.dataset.ends.split(' '), true),
  }[sortOf(row)]();
  const choice = await pick(`Change “${nameOf(row)}” to`, source, sortOf(row) === 'technique' ? {placeholder: 'A technique’s name or id'} : {});
  if (choice) change({action: 'retype', finding: row.id, ...choice.relation ? {relation: choice.relation} : choice});
}

export async function rename(row) {
  const name = await pickName(`Rename “${nameOf(row)}” to`, namesOf(row)[0] ?? nameOf(row));
  if (name) change({action: 'rename', finding: row.id, name});
}

export async function merge(row) {
  const alike = other => other.element.dataset.kind === row.element.dataset.kind;
  const others = [...rows.values()].filter(other => sortOf(other) === 'entity' && other !== row && isKept(other)).sort((a, b) => alike(b) - alike(a));
  const into = await pick(`Merge “${nameOf(row)}” into`, among(others.map(ofRow)), {note: 'Its name becomes an alias, and its relations move over.'});
  if (into) change({action: 'merge', finding: row.id, into: into.id});
}

export async function split(row) {
  const mentions = [passagesOf(row)[cursor.passage]];
  const aliases = among(namesOf(row).slice(1).map(name => ({label: name, hint: 'the alias, with its mentions', value: {name}})));
  const source = name => [...aliases(name), ...name ? [{label: name, hint: 'the lit passage, under this name', value: {name, mentions}}] : []];
  const choice = await pick(`Split from “${nameOf(row)}”`, source, {placeholder: 'An alias, or a name for the lit passage'});
  if (choice) change({action: 'split', finding: row.id, ...choice});
}

export function uncite(row) {
  const passages = passagesOf(row);
  if (passages.length < 2) return toast('That is its only passage. Reject the finding instead.');
  change({action: 'remove-evidence', finding: row.id, span: passages[cursor.passage]});
}

export async function rejectWhy() {
  const some = cursor.chosen();
  const source = typed => (typed ? [typed] : ['not malicious', 'not what the report is about', 'misread']).flatMap(reason => [
    {label: reason, value: {reason}},
    {label: reason, hint: 'only here: not remembered for later reports', value: {reason, only_here: true}},
  ]);
  const choice = await pick(some.length > 1 ? `Reject ${some.length} findings` : `Reject “${nameOf(some[0])}”`, source, {placeholder: 'Why?'});
  if (choice) judge(some, 'reject', choice);
}
