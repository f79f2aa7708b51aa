// A PDF's page, as a picture.
import {on, one} from '../lib/dom.js';
import {toast} from '../lib/toast.js';
import {pagePath} from './report.js';
import * as text from './text.js';

const dialog = one('#picture');
let page;

function turnTo(number) {
  const count = Number(one('[data-pages]', dialog).dataset.pages), image = one('img', dialog);
  const say = words => one('[role=status]', dialog).textContent = `Page ${page} of ${count}${words}`;
  page = Math.min(Math.max(number, 1), count);
  say(' is being drawn…');
  Object.assign(image, {onload: () => say(''), onerror: () => say(' cannot be drawn'), src: `${pagePath}/pages/${page}`});
}

/** Opens the page that a button, or else the sentence in sight, stands on. */
export function openPage(button) {
  if (!dialog) return toast('Only a PDF has pages to open.');
  turnTo(text.pageOf(button ?? text.inSight()?.element ?? dialog));
  dialog.showModal();
}

on('click', '[data-turn]', button => turnTo(page + Number(button.dataset.turn)));
on('keydown', '#picture', (_, event) => {
  const by = {ArrowLeft: -1, ArrowRight: 1}[event.key];
  if (by) turnTo(page + by);
});
