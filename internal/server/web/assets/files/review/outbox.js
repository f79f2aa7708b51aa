// Sends edits in the order in which they were made, and then fetches what has changed. Nothing waits for it but an export.
//
// One request runs at a time, so no answer can be older than one that came before it.
import {api} from '../lib/api.js';
import {one} from '../lib/dom.js';
import {complain, toast} from '../lib/toast.js';
import {refresh} from './refresh.js';
import {apiPath, revision} from './report.js';
import {remember} from './unsent.js';

const pollEvery = 2000, retryAfter = 1500, quietFor = 120;

/** The steps that the rows do not show by themselves yet: saved ones first, and then those that wait. */
export const steps = [];

/** The revisions that this page has made. */
export const own = new Set();

const unsaved = () => steps.filter(step => !step.revision);
let wake, waiting = [], trouble = '', sent = 0;

// It tells this page's steps from those that the same account makes in another.
const name = crypto.getRandomValues(new Uint32Array(3)).join('-');

/**
 * Queues a step. Its shows maps ids to the states that its edits will give, and its target is the step that it takes back, if any.
 * It counts as made on the revision on the screen, unless its seen names an earlier one.
 * It calls repaint() whenever it is queued, saved or refused, and settled(step) with the server's step once the page shows it.
 */
export function send(step) {
  steps.push(Object.assign(step, {seen: step.seen ?? revision(), key: step.key ?? {window: name, number: ++sent}}));
  remember(name, unsaved());
  step.repaint();
  announce();
  wake?.();
}

/** Resolves once all edits are saved or refused, and the page shows the result. */
export function settled() {
  wake?.();
  return new Promise(resolve => waiting.push(resolve));
}

function announce() {
  const status = one('#saving'), count = unsaved().length;
  let [state, words] = own.size ? ['saved', 'All saved'] : ['', ''];
  if (trouble) [state, words] = ['stuck', count ? `${count} not saved: ${trouble}` : `Not up to date: ${trouble}`];
  else if (count) [state, words] = ['saving', 'Saving…'];
  if (status.textContent !== words) status.textContent = words;
  status.dataset.state = state;
}

/** Says why a request is worth repeating, or nothing if the server has refused it for good. */
function passing({status}) {
  if (status === 401) return 'sign in again in another tab';
  if (status === 0) return 'no connection, retrying';
  return status === 429 || status >= 500 ? 'the server is in trouble, retrying' : '';
}

async function save(step) {
  try {
    // Without its step, the server would take back the one before.
    if (step.target?.refused) throw new Error(`the edit to ${step.edits[0].action} had been refused`);
    const edits = step.edits.map(edit => ({...edit, step: step.target?.revision}));
    const update = await api('POST', `${apiPath}/edits`, {revision: step.seen, key: step.key, edits});
    step.result = update.steps.at(-1);
    own.add(step.revision = step.result.revision);
  } catch (error) {
    if (passing(error)) throw error;
    steps.splice(steps.indexOf(step), 1);
    step.refused = true;
    const why = error.message.replace('the edit cannot be made: ', '');
    // Nothing is lost by one undo too many.
    if (why.startsWith('you have nothing to')) toast(why.replace('you have', 'There is') + '.');
    else complain({message: `Not saved: ${why}.`});
  }
  remember(name, unsaved());
  step.repaint();
}

async function catchUp() {
  const shown = steps.filter(step => step.revision);
  await refresh(() => steps.splice(0, shown.length));
  for (const step of shown) step.settled?.(step.result);
  if (!steps.length) waiting.splice(0).forEach(resolve => resolve());
}

const pause = time => new Promise(resolve => setTimeout(wake = resolve, time));

export async function run() {
  if (!steps.length) await pause(pollEvery);
  for (;;) {
    try {
      while (unsaved().length) {
        await save(unsaved()[0]);
        trouble = '';
        announce();
        // In a run of key presses, saving goes before redrawing.
        if (!unsaved().length && !waiting.length) await pause(quietFor);
      }
      if (!document.hidden || steps.length || waiting.length) await catchUp();
      trouble = '';
    } catch (error) {
      if (error.status === undefined) console.error(error);
      trouble = passing(error) || (error.status === 404 ? 'the report is gone, or above your clearance' : error.message);
    }
    announce();
    if (trouble || !unsaved().length && !waiting.length) await pause(trouble ? retryAfter : pollEvery);
  }
}

document.addEventListener('visibilitychange', () => wake?.());

addEventListener('beforeunload', event => {
  if (unsaved().length) event.preventDefault();
});
