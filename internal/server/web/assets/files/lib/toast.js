// Short messages at the foot of the page, which screen readers speak.
import {make, one} from './dom.js';

export function toast(message) {
  const element = make('div', {className: 'toast'}, message);
  one('#toasts').append(element);
  setTimeout(() => element.remove(), 4000);
}

/** Shows an error until it is dismissed. */
export function complain(error) {
  const dismiss = make('button', {className: 'button small', onclick: () => element.remove()}, 'Dismiss');
  const element = make('div', {className: 'toast bad', role: 'alert'}, error.message, dismiss);
  one('#toasts').append(element);
}
