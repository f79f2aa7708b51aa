// Exposure. The server stores none of the files, so they stay here and go with every run.
import {request} from './lib/api.js';
import {all, make, on, one} from './lib/dom.js';
import {complain} from './lib/toast.js';

const files = new Map();
let example = false, running = null, typedMeanwhile = false;
/** What the result on the screen was asked with. A question that fails leaves it as it was. */
let asked = {changes: [], actor: '', report: '', only: ''};

function formOf({changes, actor, report, only}) {
  const form = new FormData();
  for (const [name, file] of files) form.append('file', file, name);
  for (const change of changes) form.append('what_if', change);
  for (const [name, value] of Object.entries({example, actor, report})) form.append(name, value);
  if (only) form.append(/^(CVE|GHSA)-/i.test(only) ? 'cve' : 'asset', only);
  return form;
}

function chip(text, remove) {
  return make('li', {className: 'node'}, text, make('button', {className: 'button quiet', ariaLabel: `Remove ${text}`, onclick: remove}, '×'));
}

function showState() {
  const empty = !example && files.size === 0;
  one('#welcome').hidden = !empty;
  one('#controls').hidden = empty;
  one('#busy').hidden = !running;
  one('#outcome').ariaBusy = Boolean(running);
  for (const button of all('[data-download]')) button.disabled = !one('#result');
  const names = example ? ['The example network'] : [...files.keys()];
  one('#files').replaceChildren(...names.map(name => chip(name, () => {
    files.delete(name);
    example = false;
    start();
  })));
  one('#changes').replaceChildren(...asked.changes.map(change => chip(change, () => run({changes: asked.changes.filter(other => other !== change)}))));
}

/** Analyses the files with some of the question changed, and tells whether that worked. */
async function run(change, focus = '#headline') {
  running?.abort();
  const question = {...asked, ...change}, own = running = new AbortController();
  typedMeanwhile = false;
  showState();
  try {
    const response = await request('/exposure', {method: 'POST', body: formOf(question), signal: own.signal});
    const part = new DOMParser().parseFromString(await response.text(), 'text/html').body.firstElementChild;
    if (part.id !== 'result') {
      one('#trouble').replaceChildren(part);
      scrollTo(0, 0);
      return false;
    }
    asked = question;
    one('#trouble').replaceChildren();
    one('#outcome').replaceChildren(part);
    one('#only input').value = asked.only;
    if (!typedMeanwhile) one(focus).focus();
    return true;
  } catch (error) {
    if (!own.signal.aborted) complain(error);
    return false;
  } finally {
    if (running === own) running = null;
    showState();
  }
}

/** Runs once the files have changed. The old result goes, as it is not theirs. */
function start() {
  running?.abort();
  for (const part of all('#outcome, #trouble')) part.replaceChildren();
  if (example || files.size > 0) return run(Object.fromEntries(new FormData(one('#threat'))));
  asked = {...asked, changes: [], only: ''};
  showState();
}

async function take(chosen) {
  const next = new Map([...files, ...chosen.map(file => [file.name, file])]), limit = Number(one('#chooser').dataset.limit);
  try {
    if ([...next.values()].reduce((sum, file) => sum + file.size, 0) > limit) throw new Error(`The files may have ${limit >> 20} MiB in all. "dossier exposure" takes larger ones.`);
    // A browser refuses to send a file that has changed on disk since it was chosen, so this keeps a copy.
    for (const file of chosen) next.set(file.name, new Blob([await file.arrayBuffer()]));
  } catch (error) {
    return complain(error);
  }
  for (const [name, file] of next) files.set(name, file);
  if (example) asked = {...asked, changes: [], only: ''};
  example = false;
  start();
}

const tryChange = change => run({changes: [...new Set([...asked.changes, change])]});

function onAsk(selector, ask) {
  on('submit', selector, (form, event) => {
    event.preventDefault();
    ask(Object.fromEntries(new FormData(form)), form);
  });
}

onAsk('#what-if', async ({change}, form) => await tryChange(change.trim()) && !typedMeanwhile && form.reset());
onAsk('#threat', limits => run(limits));
onAsk('#only', ({only}) => run({only: only.trim()}, '#only input'));
// A result that arrives must not take the focus, or the words, from someone who is typing the next question.
on('input', '#controls input:not([type=file])', () => typedMeanwhile = true);
on('click', '[data-try]', button => tryChange(button.dataset.try));
on('click', '[data-choose]', () => one('#chooser').click());
on('click', '#example', () => {
  example = true;
  start();
});
on('change', '#chooser', async chooser => {
  await take([...chooser.files]);
  chooser.value = '';
});

on('click', '[data-download]', async ({dataset: {download: format}}) => {
  try {
    const response = await request(`/api/exposure?format=${format}`, {method: 'POST', body: formOf({...asked, only: ''})});
    const href = URL.createObjectURL(await response.blob());
    make('a', {href, download: `exposure.${format}`}).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  } catch (error) {
    complain(error);
  }
});

for (const type of ['dragover', 'dragleave', 'drop']) {
  document.addEventListener(type, event => {
    if (!event.dataTransfer.types.includes('Files')) return;
    event.preventDefault();
    document.body.classList.toggle('dropping', type === 'dragover');
    if (type === 'drop') take([...event.dataTransfer.files]);
  });
}
