// Short messages at the foot of the page, which screen readers speak.
import {all, make, one, typing} from './dom.js';

// More of them would cover the text. Errors stay, and scroll.
const mostNotes = 2;

function show(element) {
  all('#toasts .toast').find(other => other.textContent === element.textContent)?.remove();
  one('#toasts').append(element);
  element.scrollIntoView({block: 'nearest'});
}

export function toast(message) {
  const element = make('div', {className: 'toast'}, message);
  show(element);
  for (const old of all('#toasts .toast:not(.bad)').slice(0, -mostNotes)) old.remove();
  setTimeout(() => element.remove(), 4000);
}

/** Shows an error until it is dismissed. */
export function complain(error) {
  const dismiss = make('button', {className: 'button small', onclick: () => element.remove()}, 'Dismiss');
  const element = make('div', {className: 'toast bad', role: 'alert'}, error.message, dismiss);
  show(element);
}

document.addEventListener('keydown', event => {
  if (event.key === 'Escape' && !typing(event)) for (const element of all('#toasts .bad')) element.remove();
});
