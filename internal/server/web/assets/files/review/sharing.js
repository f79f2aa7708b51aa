// Exporting, marking, publishing and deleting. Each waits until every edit is saved, so what goes out is what the page shows.
import {api, rendered} from '../lib/api.js';
import {make, on, one} from '../lib/dom.js';
import {onSubmit} from '../lib/form.js';
import {toast} from '../lib/toast.js';
import {settled, steps} from './outbox.js';
import {apiPath, pagePath} from './report.js';

async function caughtUp() {
  if (steps.some(step => !step.revision)) toast('Waiting for your edits to be saved…');
  await settled();
}

export function openExports() {
  one('#export').open = true;
  one('#export a').focus();
}

on('click', '#export a', async (link, event) => {
  event.preventDefault();
  await caughtUp();
  make('a', {href: link.href, download: ''}).click();
});

export function openMarking() {
  one('#marking select').value = one('#standing').dataset.marking || 'AMBER';
  one('#marking').showModal();
}

onSubmit('#marking form', async (fields, form) => {
  await api('PUT', `${apiPath}/tlp`, fields);
  form.closest('dialog').close();
  form.reset();
  await settled();
});

export async function openPublishing() {
  await caughtUp();
  const dialog = one('#publish'), part = await rendered(`${pagePath}/parts/publish`);
  one('.stack', dialog).replaceChildren(...part.body.childNodes);
  dialog.showModal();
}

onSubmit('#publish form', async ({method, revision}, form) => {
  const result = await api(method, `${apiPath}/publication`, method === 'PUT' ? {revision: Number(revision)} : undefined);
  form.closest('dialog').close();
  toast(`${method === 'PUT' ? 'Published' : 'Retracted'}. STIX objects: ${result.served} new or changed, ${result.revoked} revoked.`);
  await settled();
});

onSubmit('#deletion form', async () => {
  await caughtUp();
  await api('DELETE', apiPath);
  location.assign('/');
});
