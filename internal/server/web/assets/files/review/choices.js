// What the picker offers.
import {api} from '../lib/api.js';
import {among} from './picker.js';
import {apiPath} from './report.js';
import {labelOf, nameOf, rows} from './rows.js';

export const entityKinds = Object.entries({
  malware: 'made to do harm', actor: 'a group or person', tool: 'legitimate software that was used', campaign: 'a named operation',
  vulnerability: 'a CVE', organisation: 'a victim', sector: 'of the victims', country: 'of the victims', region: 'of the victims',
  system: 'a product that was attacked', origin: 'the country that the attacker works from or for', mitigation: 'a defence',
}).map(([kind, hint]) => ({label: kind[0].toUpperCase() + kind.slice(1), hint, value: {kind}}));

export const roles = [
  {label: 'The attacker’s', hint: 'an indicator', value: {role: 'attacker'}},
  {label: 'A victim’s', hint: 'context, never blocked', value: {role: 'victim'}},
  {label: 'An abused service', hint: 'context, never blocked', value: {role: 'abused-service'}},
  {label: 'Benign', hint: 'set aside', value: {role: 'benign'}},
  {label: 'A citation', hint: 'set aside', value: {role: 'citation'}},
];

export const valueKinds = Object.entries({
  domain: 'Domain', url: 'URL', file: 'File', directory: 'Directory', mutex: 'Mutex', 'registry-key': 'Registry key', email: 'Email', certificate: 'Certificate',
}).map(([kind, label]) => ({label, hint: 'the kind of value', value: {kind}}));

export const ofRow = row => ({label: nameOf(row), badge: labelOf(row), kind: row.element.dataset.kind, value: row});

/** Searches ATT&CK. Until something is typed, it offers some rows' techniques. */
export const techniques = (suggested = []) => typed => {
  if (!typed) return suggested.map(row => ({...ofRow(row), value: {technique: labelOf(row)}}));
  return api('GET', `/api/techniques?${new URLSearchParams({q: typed.slice(0, 200)})}`).then(found => found.map(t => ({
    label: t.parent ? `${t.parent}: ${t.name}` : t.name, badge: t.id, kind: 'technique',
    hint: t.domain === 'enterprise' ? t.tactics[0]?.replaceAll('-', ' ') : t.domain, value: {technique: t.id},
  })));
};

/** Offers the relations that may join two findings, in either direction or only from the first. */
export function joints(source, target, oneWay) {
  const found = api('GET', `${apiPath}/joints?${new URLSearchParams({source, target})}`).then(all => among(all
    .filter(joint => !oneWay || joint.source === source)
    .map(joint => ({label: [nameOf(rows.get(joint.source)), joint.relation.replaceAll('-', ' '), nameOf(rows.get(joint.target))].join(' '), value: joint}))));
  return typed => found.then(narrow => narrow(typed));
}
