// Keeps the list, the uploads and the feeds up to date: quickly while something is being analysed.
import {rendered} from '../lib/api.js';
import {one} from '../lib/dom.js';

const whileBusy = 700, whileIdle = 10000;
let timer, requests = 0, pressed = false;

// A click is lost if its link is replaced while the button is down.
for (const type of ['pointerdown', 'pointerup', 'pointercancel', 'contextmenu']) addEventListener(type, () => pressed = type === 'pointerdown');

function replace(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  const focused = old.contains(document.activeElement) && document.activeElement;
  old.replaceWith(fresh);
  if (focused) [fresh, ...fresh.querySelectorAll('a, button')].find(element => element.isEqualNode(focused))?.focus();
}

export function schedule() {
  clearTimeout(timer);
  timer = setTimeout(() => document.hidden ? schedule() : update(), pressed || one('#uploads[data-pending]') ? whileBusy : whileIdle);
}

export async function update() {
  const query = new URLSearchParams(location.search), request = ++requests;
  query.set('live', '');
  // If the server is away, the next round tries again.
  const parts = await rendered(`/?${query}`).catch(() => null);
  if (request !== requests) return;
  if (!pressed) for (const fresh of [...parts?.body.children ?? []]) replace(one(`#${fresh.id}`), fresh);
  schedule();
}
