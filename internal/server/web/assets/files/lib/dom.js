// Finding and making elements. Text only ever becomes text nodes.

export const one = (selector, root = document) => root.querySelector(selector);
export const all = (selector, root = document) => [...root.querySelectorAll(selector)];

/** Makes an element with properties and children, of which strings stay text. */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** Handles an event for all elements that match a selector, now or later. */
export function on(type, selector, handle) {
  document.addEventListener(type, event => {
    const element = event.target.closest?.(selector);
    if (element) handle(element, event);
  });
}

/** Tells whether a key press belongs to a field or a dialog, and so is no shortcut. */
export const typing = event => Boolean(one('dialog[open]') || event.target.closest?.('input, textarea, select'));
