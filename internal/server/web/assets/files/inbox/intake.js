// Takes in files, pasted text and addresses.
import {api} from '../lib/api.js';
import {on, one} from '../lib/dom.js';
import {onSubmit} from '../lib/form.js';
import {complain} from '../lib/toast.js';
import {update} from './live.js';

const isAddress = text => /^https?:\/\/\S+$/i.test(text.trim());
const marking = () => one('#intake [name=tlp]');
const hasFiles = event => one('#intake') && event.dataTransfer.types.includes('Files');
let unsent = 0;

/** Sends files one by one, so that a bad one costs only itself. */
async function send(files) {
  const tlp = marking().value;
  unsent += files.length;
  for (const file of files) {
    one('#sending').textContent = `Sending ${file.name}` + (unsent > 1 ? `, and ${unsent - 1} more…` : '…');
    const form = new FormData();
    if (tlp) form.append('tlp', tlp);
    form.append('file', file);
    try {
      // A folder is dropped like a file, and shows only when it is read.
      await file.slice(0, 1).arrayBuffer().catch(() => Promise.reject(new Error('it cannot be read. If it is a folder, drop its files')));
      await api('POST', '/api/uploads', form);
    } catch (error) {
      complain({message: `${file.name} was not added: ${error.message}`});
    }
    if (--unsent % 10 === 0) update();
  }
  one('#sending').textContent = '';
}

on('click', '#choose', () => one('#files').click());
on('change', '#files', input => {
  send([...input.files]);
  input.value = '';
});

// The button says when the server is about to contact a site.
const nameButton = field => one('#add').textContent = isAddress(field.value) ? 'Download and add' : 'Add';
on('input', '#intake textarea', nameButton);
on('keydown', '#intake textarea', (field, event) => {
  if (event.key !== 'Enter' || !isAddress(field.value) && !event.ctrlKey && !event.metaKey) return;
  event.preventDefault();
  one('#add').click();
});

onSubmit('#intake', async ({text, tlp}, form) => {
  const [path, body] = isAddress(text) ? ['url', {url: text.trim()}] : ['text', {text}];
  await api('POST', `/api/uploads/${path}`, {...body, tlp: tlp || undefined});
  // A download takes a while, and the next address may have been typed meanwhile.
  const field = form.elements.text;
  field.value = field.value.replace(text, '').trimStart();
  nameButton(field);
  await update();
});

onSubmit('#example', async () => {
  let upload = await api('POST', '/api/uploads/example');
  while (upload.state === 'waiting' || upload.state === 'working') {
    await update();
    await new Promise(resolve => setTimeout(resolve, 200));
    upload = await api('GET', `/api/uploads/${upload.sha256}`);
  }
  if (upload.report) location.assign(`/reports/${upload.sha256}`);
});

document.addEventListener('dragenter', event => {
  if (!hasFiles(event)) return;
  one('#dropping').hidden = false;
  one('#dropping p').textContent = `Marking: ${marking().selectedOptions[0].text}`;
});
on('dragleave', '#dropping', overlay => overlay.hidden = true);
document.addEventListener('dragover', event => hasFiles(event) && event.preventDefault());
document.addEventListener('drop', event => {
  if (!hasFiles(event)) return;
  event.preventDefault();
  one('#dropping').hidden = true;
  send([...event.dataTransfer.files]);
});

addEventListener('beforeunload', event => {
  if (unsent) event.preventDefault();
});
